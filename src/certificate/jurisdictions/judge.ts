// Judges each rule on its own basis, cell by cell.

import { exactPercent, grouped, percent, pointsDown, pointsUp } from '../../core/format.js';
import { isCounted } from '../../hedgeem/exact/offer.js';
import { type DealtBet, describeBet, type SingleBet } from '../../hedgeem/returns/single-bet.js';
import { FEWEST_ROUNDS } from '../../stats/verdict.js';
import type { DealtPool } from '../evidence/together.js';
import { gameOf, type Returns, type StrategyFigures } from '../measurements.js';
import { betRangeOf, describeRange, describeStakes } from '../player-statement.js';
import { withPool } from './on-pool.js';
import type { Profile, Rule } from './profile.js';
import {
  type CellRuling,
  type Figures,
  type Judge,
  type Judged,
  judged,
  type Ruling,
  type TopPrice,
  worstOfVerdicts,
} from './ruling.js';
import { onTopAward } from './top-award.js';

const NO_BETS = judged('INCONCLUSIVE', null, 'No bet was placed, so there is no return to judge.');

/**
 * The true worst or best bet, unlike a bound, can both pass and fail a rule. Its cards are shown if
 * the run dealt a bet with the same return.
 */
function onTrueExtreme(
  minimum: number,
  which: 'worst' | 'best',
  bet: SingleBet | null,
  dealt: DealtBet | null,
): Judged {
  if (!bet) return NO_BETS;
  const shown = dealt?.rtp === bet.rtp ? dealt : undefined;
  const wager = describeBet(shown ?? bet);
  const reason = `The ${which} wager of any deal, at any permitted stake: ${wager}.`;
  return judged(bet.rtp >= minimum ? 'PASS' : 'FAIL', bet.rtp, reason, shown);
}

/** A bound covers board counts that no cards may produce, so it cannot fail a game by itself. */
const eachWagerAlone: Judge = (minimum, cell) => {
  const { minBetRtp: bound, worstBetDealt: dealt } = cell;
  if (isCounted(cell)) return onTrueExtreme(minimum, 'worst', cell.worstBet, dealt);
  if (bound === null) return NO_BETS;
  if (bound >= minimum) {
    const reason = `No wager returns under ${pointsDown(bound, 2)}%, at ${describeStakes(cell)}.`;
    return judged('PASS', bound, reason);
  }
  if (dealt && dealt.rtp < minimum) {
    return judged('FAIL', dealt.rtp, `The worst wager dealt: ${describeBet(dealt)}.`, dealt);
  }
  const reason =
    `A wager might return as little as ${pointsDown(bound, 2)}%, but none under ` +
    `${exactPercent(minimum)} was dealt.`;
  return judged('INCONCLUSIVE', bound, reason);
};

/** Bets that win together share one cap, so each may return less than it would alone. */
const eachWager: Judge = (minimum, cell, measured) => {
  const alone = eachWagerAlone(minimum, cell, measured);
  const low = betRangeOf([cell])?.low ?? 0;
  if (alone.verdict !== 'PASS' || cell.maxWin === null || low >= minimum) return alone;
  const shared = `Beside others that win with it and share the cap, a wager might return as little as ${pointsDown(low, 2)}%.`;
  return judged('INCONCLUSIVE', low, `${alone.reason} ${shared}`);
};

const bestWager: Judge = (minimum, cell) => {
  const { maxBetRtp: bound, bestBetDealt: dealt } = cell;
  if (isCounted(cell)) return onTrueExtreme(minimum, 'best', cell.bestBet, dealt);
  if (bound === null) return NO_BETS;
  if (dealt && dealt.rtp >= minimum) {
    return judged('PASS', dealt.rtp, `The best wager dealt: ${describeBet(dealt)}.`, dealt);
  }
  if (bound < minimum) {
    return judged('FAIL', bound, `No wager returns over ${pointsUp(bound, 2)}%.`);
  }
  const reason =
    `A wager might return as much as ${percent(bound, 2)}, but none of ` +
    `${exactPercent(minimum)} or more was dealt.`;
  return judged('INCONCLUSIVE', dealt?.rtp ?? null, reason);
};

/** Judges what a strategy returns over all the rounds in which it can bet. */
function onStrategy(strategy: StrategyFigures['strategy']): Judge {
  return (minimum, { cell, confidence }, measured) => {
    const [row] = measured.strategies.filter(
      (row) => row.cell === cell && row.strategy === strategy,
    );
    // The stake limit on a hand may stop later bets, good or poor. So the lower return is judged:
    // with the limit, or without it.
    const least = (returns: Returns | null) => returns?.exactRtp ?? returns?.theoreticalLow;
    const isLifted = (least(row.limitLifted) ?? Infinity) < (least(row) ?? 0);
    const figures = (isLifted && row.limitLifted) || row;
    const { exactRtp, theoreticalRtp: rtp, theoreticalLow: low, theoreticalHigh: high } = figures;
    const player = `The ${strategy} strategy${isLifted ? ', with the limit lifted,' : ''}`;
    if (exactRtp) {
      const reason = `${player} returns ${percent(exactRtp, 4)}, over every deal.`;
      return judged(exactRtp >= minimum ? 'PASS' : 'FAIL', exactRtp, reason);
    }
    if (rtp === null || low === null || high === null) return NO_BETS;
    const interval = `${exactPercent(confidence)} interval ${describeRange({ low, high })}`;
    const found = `${player} returns ${percent(rtp)} (${interval})`;
    const doubt = (cause: string): Judged => judged('INCONCLUSIVE', rtp, `${found}, but ${cause}.`);
    if (figures.roundsPlayed < FEWEST_ROUNDS) return doubt('too few rounds had a bet to judge');
    if (!figures.agrees) return doubt('what it was paid does not agree');
    if (low < minimum && high >= minimum) return doubt('that interval holds the minimum');
    return judged(low >= minimum ? 'PASS' : 'FAIL', rtp, `${found}.`);
  };
}

const disclosure: Judge = (_, { cell }, measured) => {
  const game = gameOf(measured, cell);
  const rtp = game.exactRtp ?? game.theoreticalRtp;
  if (rtp === null) return NO_BETS;
  const reason = `The game's RTP is ${percent(rtp, 2)}. Whether players see it was not tested.`;
  return judged('PASS', rtp, reason);
};

interface Basis {
  judge: Judge;
  /** What the minimum applies to. */
  scope: string;
  /** How it is judged, for the certificate's reader. */
  method: string;
}

const onInterval = (player: string): string =>
  `At each stage the player backs ${player}. An exact RTP settles it. Otherwise it passes if the ` +
  'theoretical interval meets the minimum, and fails if it lies wholly under it. Where the limit on a hand stops some bets, the ' +
  'lower of the returns with and without that limit is judged.';

const ON_TOP_PRICE =
  'It passes if the longest price wins at least that often, counted over every deal. For five or six ' +
  'hands, the run must have met that price, and find it a hundred times as common as is needed.';

export const JUDGING: Record<Rule['basis'], Basis> = {
  'each-wager': {
    judge: eachWager,
    scope: 'on each wager',
    method:
      'For up to four hands, the worst bet of any deal at any permitted stake settles it. For ' +
      'more, it passes if a lower bound meets the minimum, and fails only on a bet that was dealt.',
  },
  'best-value': {
    judge: onStrategy('best-value'),
    scope: 'under the best-value strategy',
    method: onInterval('the open hand with the highest expected return'),
  },
  'best-wager': {
    judge: bestWager,
    scope: 'on the one best wager',
    method:
      'It passes if one bet meets the minimum, however seldom it is on offer. For up to four ' +
      'hands, the best bet of any deal settles it. For more, it passes only on a bet that was ' +
      'dealt, and fails if an upper bound is under the minimum.',
  },
  average: {
    judge: onStrategy('random'),
    scope: 'on average',
    method: onInterval('one open hand at random'),
  },
  disclosure: {
    judge: disclosure,
    scope: 'RTP must be disclosed',
    method: 'No figure can fail this rule, so it is a note. Page one has a line for players.',
  },
  'top-award': {
    judge: onTopAward(false),
    scope: '',
    method: `${ON_TOP_PRICE} A rarer one is inconclusive, since a bet at it, once offered, has far shorter odds.`,
  },
  'top-award-or-shown': {
    judge: onTopAward(true),
    scope: ', or its odds shown',
    method: `${ON_TOP_PRICE} The odds of a rarer one go into the line for players, and the rule is then a note.`,
  },
};

/** One ruling for each rule of each profile, in order. */
export function judgeRules(
  profiles: readonly Profile[],
  measured: Figures,
  pool: DealtPool | null = null,
): Ruling[] {
  return profiles.flatMap(({ name, rules }) =>
    rules.map((rule) => {
      const { source, basis, minimum, oneIn } = rule;
      const cells = measured.cells.map((cell) => {
        const fair = JUDGING[basis].judge(minimum ?? oneIn ?? 0, cell, measured);
        return { cell: cell.cell, ...(pool ? withPool(fair, rule, pool) : fair) };
      });
      const verdict = worstOfVerdicts(cells.map((ruling) => ruling.verdict));
      const isShown =
        basis === 'top-award-or-shown' && (pool !== null || cells.some(({ toShow }) => toShow));
      const canFail = basis !== 'disclosure' && !isShown;
      return { jurisdiction: name, source, basis, minimum, canFail, verdict, cells };
    }),
  );
}

/** The rarest top price whose odds a rule needs players to be told. */
export function oddsToShow(rulings: readonly Ruling[]): TopPrice | undefined {
  const all = rulings.flatMap(({ cells }) => cells.flatMap(({ toShow }) => toShow ?? []));
  return all.toSorted((a, b) => b.oneInRounds - a.oneInRounds)[0];
}

/** The cell that decides a ruling: of those with its verdict, one with odds to show, or that returns least. */
export function decidingCell({ verdict, cells }: Ruling): CellRuling {
  const rank = ({ toShow, rtp }: CellRuling): number => (toShow ? -1 : (rtp ?? 0));
  return cells
    .filter((cell) => cell.verdict === verdict)
    .reduce((lowest, cell) => (rank(cell) < rank(lowest) ? cell : lowest));
}

/** Such as `at least 75% on each wager`. */
export function describeRule({ basis, minimum, oneIn }: Rule): string {
  const { scope } = JUDGING[basis];
  if (oneIn) return `the top award at least once in ${grouped(oneIn)} rounds${scope}`;
  return minimum === null ? scope : `at least ${exactPercent(minimum)} ${scope}`;
}
