// The situations that cases aim at. Each is as short as it can be, and is about one rule.
import type { GameSettings } from '../../hedgeem/rules/cell.js';
import { BETTING_STAGES, STAGES, stageId } from '../../hedgeem/rules/stages.js';
import type { Chooser } from './chooser.js';
import type { Rule } from './rules.js';
import {
  type BetMove,
  bet,
  cancel,
  type Move,
  type Position,
  type PricedDeal,
  payoutAt,
  totalOf,
} from './script.js';

export interface Aim {
  /** None for free play. */
  rule?: Rule;
  situation: string;
  /** Deals built for this aim, if chance would seldom give its situation. */
  deals?: PricedDeal[];
  /** It may have thousands of bets, so it is played once. */
  isLong?: boolean;
  /** It may also set `choose.credits`, for a case in which they run short. */
  moves(choose: Chooser): Move[];
}

export type Situations = Record<string, Aim['moves']>;

const isAfter = (a: Position, b: Position): boolean => stageId(a.stage) > stageId(b.stage);

function twoStages(c: Chooser, sameHand: boolean): Position[] {
  const first = c.winner();
  return [
    first,
    c.open((p) => isAfter(p, first) && (p.handIndex === first.handIndex) === sameHand),
  ];
}

function twoHands(c: Chooser): Position[] {
  const first = c.winner();
  return [first, c.open((p) => p.stage === first.stage && p.handIndex !== first.handIndex)];
}

const twice = (position: Position): Position[] => [position, position];

/** Bets that use up the credits, or would pass them by `excess`. */
function lastCredits(c: Chooser, positions: Position[], excess: number): Move[] {
  const bets = c.bets(...positions);
  c.credits = totalOf(bets) - excess;
  return bets;
}

/** Two bets on one hand that come as near to its limit as stakes allow, and then `excess` more. */
function upToLimit(c: Chooser, [first, second]: Position[], excess: number): Move[] {
  const [earlier] = c.bets(first, second);
  const room = c.game.maxStakePerHand - earlier.stakeAmount;
  return [earlier, bet(second, c.largestStake(room) + excess)];
}

/** A winning bet whose exact payout has a fraction of a penny, given in millionths, that suits. */
function withFraction(c: Chooser, suits: (millionths: number, bet: BetMove) => boolean): Move[] {
  const [made] = c.bets(c.winner());
  const millionths = ((Math.round(c.price(made) * 1e6) % 1e6) * made.stakeAmount) % 1e6;
  const isCapped = payoutAt(c.price(made), made) >= (c.game.maxWin ?? Infinity);
  return c.only(!isCapped && suits(millionths, made), [made]);
}

const closed = (c: Chooser, suits: (position: Position) => boolean): Move[] =>
  c.bets(c.enabled((p) => c.price(p) === 0 && suits(p)));

function situationsOf({
  activeBettingStages,
  stakeStep,
}: GameSettings): Partial<Record<Rule, Situations>> {
  const atEachStage: Situations = { 'a bet': (c) => c.bets(c.open()) };
  for (const stage of activeBettingStages) {
    atEachStage[`a bet at ${stage}`] = (c) => c.bets(c.open((p) => p.stage === stage));
  }
  const closedStages = STAGES.filter((stage) => !activeBettingStages.some((on) => on === stage));
  // A rule's first situation is its plainest. If the game never gives that one, the rule is skipped.
  return {
    'stage-open': atEachStage,
    'stage-closed': Object.fromEntries(
      closedStages
        .toReversed()
        .map((stage) => [
          `a bet at ${stage}`,
          (c: Chooser) => c.bets(c.pricedIfEver({ ...c.anywhere(), stage })),
        ]),
    ),
    'bets-accumulate': {
      'two bets': (c) => c.bets(c.winner(), c.open()),
      'bets at two stages': (c) => c.bets(...twoStages(c, false)),
      'a winner backed at every stage': (c) => {
        const { handIndex } = c.winner();
        const at = (stage: string) => c.open((p) => p.stage === stage && p.handIndex === handIndex);
        return c.bets(...activeBettingStages.map(at));
      },
      'two bets on one hand at one stage': (c) => c.bets(...twice(c.winner())),
      'ten bets on one hand': (c) => c.bets(...Array(10).fill(c.winner())),
      'bets on two hands at one stage': (c) => c.bets(...twoHands(c)),
    },
    'stage-recorded': atEachStage,
    'winner-paid': {
      'an outright winner': (c) => c.only(c.winners() === 1, c.bets(c.winner())),
      'a tied winner': (c) => c.only(c.winners() > 1, c.bets(c.winner())),
      'two tied winners, both backed': (c) => {
        const both = twoHands(c);
        return c.only(c.wins(both[1]), c.bets(...both));
      },
      'a winner at 10 or more': (c) => c.bets(c.winner((p) => c.price(p) >= 10)),
      'a winner at the largest stake': (c) => [bet(c.winner(), c.largestStake())],
      'every open hand backed': (c) => {
        const { stage } = c.winner();
        return c.bets(...c.allOpen().filter((p) => p.stage === stage));
      },
    },
    'locked-odds': {
      'a winner whose price moves': (c) => {
        const pricesOf = (p: Position) => BETTING_STAGES.map((stage) => c.price({ ...p, stage }));
        return c.bets(c.winner((p) => new Set(pricesOf(p)).size > 1));
      },
      'a winner backed at two prices': (c) => {
        const [first, second] = twoStages(c, true);
        return c.only(c.price(first) !== c.price(second), c.bets(first, second));
      },
    },
    'loser-unpaid': {
      'a loser': (c) => c.bets(c.open((p) => !c.wins(p))),
      'a hand that dies after the bet': (c) =>
        c.bets(c.open((p) => c.isDead({ ...p, stage: 'TURN' }))),
      'a loser backed beside a winner': (c) => {
        const both = twoHands(c);
        return c.only(!c.wins(both[1]), c.bets(...both));
      },
    },
    credits: {
      'a bet of the last credits': (c) => lastCredits(c, [c.open()], 0),
      'a bet of a penny more than the credits': (c) => lastCredits(c, [c.open()], 1),
      'a second bet of the last credits': (c) => lastCredits(c, twoHands(c), 0),
      'a second bet that passes the credits': (c) => lastCredits(c, twoHands(c), 1),
      'a bet at a later stage that passes the credits': (c) =>
        lastCredits(c, twoStages(c, false), 1),
      'a round without bets': () => [],
    },
    'payout-rounding': {
      'a payout with a fraction of a penny': (c) => withFraction(c, (part) => part > 0),
      'under half a penny': (c) => withFraction(c, (part) => part > 0 && part < 5e5),
      'half a penny exactly': (c) => withFraction(c, (part) => part === 5e5),
      'a half that floating point misses': (c) =>
        withFraction(
          c,
          (part, made) =>
            part === 5e5 &&
            Math.round(made.stakeAmount * c.price(made)) !== payoutAt(c.price(made), made),
        ),
      'two payouts that round otherwise when added': (c) => {
        const bets = c.bets(...twice(c.winner()));
        const [first, second, both] = [...bets, bet(bets[0], totalOf(bets))].map((made) =>
          payoutAt(c.price(made), made),
        );
        return c.only(first + second !== both, bets);
      },
    },
    'closed-hand': {
      'a bet on a closed hand': (c) => closed(c, () => true),
      'a dead hand': (c) => closed(c, (p) => c.isDead(p)),
      'a hand that cannot lose': (c) => closed(c, (p) => c.cannotLose(p)),
      'a live hand without a price above 1': (c) =>
        closed(c, (p) => !c.isDead(p) && !c.cannotLose(p)),
      'an open hand at under 1.5': (c) => c.bets(c.open((p) => c.price(p) < 1.5)),
    },
    'stake-limit': {
      'a bet of a step over the limit': (c) => [bet(c.open(), c.largestStake() + stakeStep)],
      'the largest stake': (c) => [bet(c.open(), c.largestStake())],
      'the largest stake on two hands': (c) => twoHands(c).map((p) => bet(p, c.largestStake())),
      'two bets that reach the limit': (c) => upToLimit(c, twice(c.open()), 0),
      'two bets that pass the limit': (c) => upToLimit(c, twice(c.open()), stakeStep),
      'bets at two stages that pass the limit': (c) => upToLimit(c, twoStages(c, true), stakeStep),
    },
    cancel: {
      'a cancelled bet': (c) => c.bets(c.winner()).flatMap((made) => [made, cancel(made)]),
      'two cancelled bets': (c) => {
        const position = c.winner();
        return [...c.bets(position, position), cancel(position)];
      },
      "a cancel beside another hand's bet": (c) => {
        const both = twoHands(c);
        return [...c.bets(...both), cancel(both[1])];
      },
      'a cancel after the stage has ended': (c) => {
        const [made] = c.bets(c.winner());
        return [made, cancel({ ...made, stage: c.oneOf(STAGES.slice(stageId(made.stage) + 2)) })];
      },
      "a cancel beside an earlier stage's bet": (c) => {
        const both = twoStages(c, true);
        return [...c.bets(...both), cancel(both[1])];
      },
      'a bet of all that a cancel gave back': (c) => {
        const made = bet(c.winner(), c.largestStake());
        c.credits = made.stakeAmount;
        return [made, cancel(made), { ...made }];
      },
    },
  };
}

export function aimsAt(rule: Rule, situations: Situations, traits?: Partial<Aim>): Aim[] {
  return Object.entries(situations).map(([situation, moves]) => ({
    rule,
    situation,
    moves,
    ...traits,
  }));
}

export function aimsOf(game: GameSettings): Aim[] {
  return Object.entries(situationsOf(game)).flatMap(([rule, situations]) =>
    aimsAt(rule as Rule, situations),
  );
}

export const MOST_FREE_MOVES = 12;

/** Finds what no aim foresaw. */
export const FREE_PLAY: Aim = {
  situation: 'free play',
  moves(c) {
    const moves = Array.from({ length: 2 + c.below(MOST_FREE_MOVES - 1) }, (): Move => {
      const position = c.below(4) > 0 ? c.open() : c.anywhere();
      return c.below(5) > 0 ? bet(position, c.stake()) : cancel(position);
    });
    if (c.below(3) === 0) c.credits = c.stake() + c.stake();
    return moves;
  },
};
