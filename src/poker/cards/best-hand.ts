// The evaluator as a program calls it: cards as text, and the hand in words.
import { InputError } from '../../core/errors.js';
import { CATEGORIES, categoryOf, evaluate as strengthOf } from './evaluator.js';
import { type CardsGiven, parseCardsGiven, requireDistinct } from './notation.js';

type Hyphenated<Text> = Text extends `${infer First} ${infer Rest}`
  ? `${First}-${Hyphenated<Rest>}`
  : Text;

export type HandCategory = Hyphenated<(typeof CATEGORIES)[number]>;

export interface Evaluation {
  category: HandCategory;
  /** Such as `Two pair, Kings and Tens`. It leaves out the kickers. */
  description: string;
  /** The higher wins, and equals tie. Only the order of strengths has a meaning. */
  strength: number;
}

const HAND_CATEGORIES = CATEGORIES.map((name) => name.replaceAll(' ', '-') as HandCategory);
const RANK_NAMES = 'Two Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace'.split(' ');
const [RANK_BITS, FIVE, ACE] = [13, 3, 12];

const highest = (ranks: number): number => 31 - Math.clz32(ranks);
const lowest = (ranks: number): number => highest(ranks & -ranks);
const plural = (rank: number): string => RANK_NAMES[rank].replace(/x$/, 'xe').concat('s');

/** Reads the ranks back out of a strength, as assembly/strength.ts lays them out. */
function describe(category: HandCategory, strength: number): string {
  const [made, rest] = [strength >> RANK_BITS, strength].map((bits) => bits % 2 ** RANK_BITS);
  // A straight has its height in place of kickers, from 1 for five-high.
  const straightTop = FIVE + rest - 1;
  switch (category) {
    case 'high-card':
      return `${RANK_NAMES[highest(rest)]} high`;
    case 'pair':
      return `Pair of ${plural(highest(made))}`;
    case 'two-pair':
      return `Two pair, ${plural(highest(made))} and ${plural(lowest(made))}`;
    case 'three-of-a-kind':
      return `Three of a kind, ${plural(highest(made))}`;
    case 'straight':
      return `Straight, ${RANK_NAMES[straightTop]} high`;
    case 'flush':
      return `Flush, ${RANK_NAMES[highest(rest)]} high`;
    case 'full-house':
      return `Full house, ${plural(highest(made))} over ${plural(highest(rest))}`;
    case 'four-of-a-kind':
      return `Four of a kind, ${plural(highest(made))}`;
    case 'straight-flush':
      return straightTop === ACE
        ? 'Royal flush'
        : `Straight flush, ${RANK_NAMES[straightTop]} high`;
  }
}

/** The best five of five to seven cards: `evaluate('AsKd 2h7d9c')` or `evaluate(['AsKd', '2h7d9c'])`. */
export function evaluate(cards: CardsGiven): Evaluation {
  const parsed = parseCardsGiven(cards, 'cards');
  if (parsed.length < 5 || parsed.length > 7) {
    throw new InputError(
      `a hand is the best five of 5 to 7 cards, not of ${parsed.length}.`,
      'cards',
    );
  }
  requireDistinct(parsed);
  const strength = strengthOf(parsed);
  const category = HAND_CATEGORIES[categoryOf(strength)];
  return { category, description: describe(category, strength), strength };
}
