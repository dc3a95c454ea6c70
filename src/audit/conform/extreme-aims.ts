// Situations at the edges of the game, which chance would seldom or never give.
import type { GameSettings } from '../../hedgeem/rules/cell.js';
import { type Aim, aimsAt } from './aims.js';
import type { Chooser } from './chooser.js';
import type { BuiltRound, Extremes } from './deals.js';
import {
  type BetMove,
  bet,
  cancel,
  isValidBet,
  type Move,
  mergedBets,
  type Position,
  payoutAt,
} from './script.js';

/** In one case. It fills a hand to the usual limit of £50 a penny at a time. */
const MOST_BETS = 5000;
/** Past what a 32-bit float holds exactly, but within a 32-bit integer. */
const LARGE_CREDITS = 999_999_999;
const LONG = { isLong: true };

const repeated = (made: BetMove, times: number): BetMove[] =>
  Array.from({ length: times }, () => ({ ...made }));

/** Fills a hand with the least stake. If that takes over `most` bets, the first is larger. */
function chipByChip(c: Chooser, position: Position, most = MOST_BETS): BetMove[] {
  const { minStake, maxStakePerHand } = c.game;
  const others = Math.min(most, Math.floor(maxStakePerHand / minStake)) - 1;
  const first = bet(position, c.largestStake(maxStakePerHand - others * minStake));
  return [first, ...repeated(bet(position, minStake), others)];
}

/** The winners come last, so that a bet that finds no room is one that should pay. */
function everyHandFilled(c: Chooser): BetMove[] {
  const { stage } = c.winner();
  const open = c.allOpen().filter((p) => p.stage === stage);
  return c
    .only(open.length === c.game.hands, open)
    .sort((a, b) => Number(c.wins(a)) - Number(c.wins(b)))
    .flatMap((p) => chipByChip(c, p, Math.floor(MOST_BETS / open.length)));
}

function betsOf(c: Chooser, { bets }: BuiltRound): BetMove[] {
  const made = bets.flatMap((each) => repeated(bet(each, each.stake), each.times));
  if (made.length <= MOST_BETS) return c.only(made.length > 0, made);
  return mergedBets(made).map((all) => bet(all, c.largestStake()));
}

function everyWinner(c: Chooser): BetMove[] {
  const hands = new Set(
    c
      .allOpen()
      .filter(c.wins)
      .map(({ handIndex }) => handIndex),
  );
  const positions = [...hands].map((hand) => c.open((p) => p.handIndex === hand));
  return c.only(hands.size > 0, c.bets(...positions));
}

function reachAims({ largest, topPrices, ties }: Extremes): Aim[] {
  const onWinner = (then: (c: Chooser, position: Position) => Move) => (c: Chooser) => {
    const position = c.winner();
    return [...chipByChip(c, position), then(c, position)];
  };
  const oneMore = onWinner((c, position) => bet(position, c.game.minStake));
  const cancelled = onWinner((_, position) => cancel(position));
  const onLargeCredits = (c: Chooser): Move[] => {
    c.credits = LARGE_CREDITS;
    return c.bets(c.winner());
  };
  return [
    ...ties.map(({ size, deals }) =>
      aimsAt('winner-paid', { [`a tie of ${size}`]: everyWinner }, { deals }),
    ),
    ...topPrices.map(({ deal, bets: [top] }) =>
      aimsAt(
        'winner-paid',
        { [`the top price at ${top.stage}`]: (c) => [bet(top, c.stakeUnderCap(top))] },
        { deals: [deal] },
      ),
    ),
    aimsAt(
      'winner-paid',
      { 'the largest round': (c) => betsOf(c, largest) },
      { ...LONG, deals: [largest.deal] },
    ),
    aimsAt('bets-accumulate', { 'every hand filled chip by chip': everyHandFilled }, LONG),
    aimsAt('stake-limit', { 'a hand filled chip by chip, and one more': oneMore }, LONG),
    aimsAt('cancel', { 'a cancel of a hand filled chip by chip': cancelled }, LONG),
    aimsAt('credits', { 'nearly £10 million of credits': onLargeCredits }),
  ].flat();
}

function betValidAims(game: GameSettings): Aim[] {
  const { minStake, stakeStep, hands } = game;
  const invalid = (c: Chooser, made: BetMove): BetMove => c.only(!isValidBet(game, made), made);
  const stake = (amount: number) => (c: Chooser) => [invalid(c, bet(c.winner(), amount))];
  const secondStake = (amount: number) => (c: Chooser) => {
    const position = c.winner();
    return [c.bets(position, position)[0], invalid(c, bet(position, amount))];
  };
  // An engine that does not check the hand's index reads another stage's row. That row needs a
  // price, or the engine would refuse the bet anyway.
  const hand = (handIndex: number) => (c: Chooser) => [
    bet(c.pricedIfEver({ stage: c.open().stage, handIndex }), minStake),
  ];
  return aimsAt('bet-valid', {
    'a negative stake': stake(-minStake),
    'a negative stake after a bet': secondStake(-minStake),
    'a stake of zero': stake(0),
    'a stake with a fraction of a penny': stake(minStake + 0.5),
    'a stake of a penny under the minimum': stake(minStake - 1),
    'a stake of a step under the minimum': stake(minStake - stakeStep),
    'a second bet under the minimum': secondStake(minStake > stakeStep ? minStake - stakeStep : 1),
    'a stake a penny off the step': stake(minStake + 1),
    'any stake off the step': (c) => stake(c.stake() + 1 + c.below(stakeStep - 1))(c),
    'a stake that is the minimum if cut to 32 bits': stake(2 ** 32 + minStake),
    'a hand before the first': hand(-1),
    'a hand after the last': hand(hands),
    'a hand between two': hand(0.5),
    'the smallest stake': (c) => [bet(c.open(), minStake)],
    'a step above the smallest stake': (c) => [bet(c.open(), c.largestStake(minStake + stakeStep))],
  });
}

function winCapAims(
  { maxWin, stakeStep, maxStakePerHand }: GameSettings,
  largest: BuiltRound,
): Aim[] {
  const paid = (c: Chooser, bets: BetMove[]): number =>
    bets.reduce((sum, made) => sum + payoutAt(c.price(made), made), 0);
  const overCap = (c: Chooser, bets: BetMove[]) =>
    c.only(paid(c, bets) > (maxWin ?? Infinity), bets);
  const nearCap = (steps: number) => (c: Chooser) => {
    const [made] = overCap(c, [bet(c.winner(), c.largestStake())]);
    return [bet(made, c.largestStake(c.stakeUnderCap(made) + steps * stakeStep))];
  };
  const together = (suits: (first: Position, second: Position) => boolean) => (c: Chooser) => {
    const first = c.winner();
    const second = c.winner((p) => suits(first, p));
    const sharing = first.handIndex === second.handIndex ? 2 : 1;
    const room = c.largestStake(Math.floor(maxStakePerHand / sharing));
    return overCap(
      c,
      [first, second].map((p) => bet(p, Math.min(room, c.stakeUnderCap(p)))),
    );
  };
  const whole = aimsAt(
    'win-cap',
    { 'the largest round, over the cap': (c) => overCap(c, betsOf(c, largest)) },
    { ...LONG, deals: [largest.deal] },
  );
  if (largest.pays <= (maxWin ?? Infinity)) return whole;
  return [
    ...whole,
    ...aimsAt('win-cap', {
      'a bet that pays just under the cap': nearCap(0),
      'a bet that just reaches the cap': nearCap(1),
      'two bets that pass the cap together': together((a, b) => a.handIndex === b.handIndex),
      'tied hands that pass the cap together': together((a, b) => a.handIndex !== b.handIndex),
      'bets at two stages that pass the cap together': together((a, b) => a.stage !== b.stage),
    }),
  ];
}

export function extremeAimsOf(game: GameSettings, extremes: Extremes): Aim[] {
  return [...reachAims(extremes), ...betValidAims(game), ...winCapAims(game, extremes.largest)];
}
