// Judges each rule on its own basis, cell by cell.

import { exactPercent, percent, pointsDown, pointsUp } from '../../core/format.js';
import { isCounted } from '../../hedgeem/exact/offer.js';
import { type DealtBet, describeBet, type SingleBet } from '../../hedgeem/returns/single-bet.js';
import type { CellResult } from '../../hedgeem/simulate/cell-result.js';
import { STATUS_OF, type Verdict, verdictOf } from '../../stats/checks.js';
import { FEWEST_ROUNDS } from '../../stats/verdict.js';
import { gameOf, type Measurements, type Returns, type StrategyFigures } from '../measurements.js';
import { describeRange, describeStakes } from '../player-statement.js';
import type { Profile, Rule } from './profile.js';

export interface CellRuling {
  cell: number;
  verdict: Verdict;
  /** The return that was set against the minimum. */
  rtp: number | null;
  /** The wager that settles it, with its cards. */
  bet: DealtBet | null;
  reason: string;
}

export interface Ruling extends Pick<Rule, 'source' | 'basis' | 'minimum'> {
  jurisdiction: string;
  /** If not, its PASS is no evidence, and it is shown as a note. */
  canFail: boolean;
  /** The worst of the cells'. */
  verdict: Verdict;
  cells: CellRuling[];
}

type Judged = Omit<CellRuling, 'cell'>;
type Figures = Omit<Measurements, 'shuffle'>;
type Judge = (minimum: number, cell: CellResult, measured: Figures) => Judged;

function judged(verdict: Verdict, rtp: number | null, reason: string, bet?: DealtBet): Judged {
  return { verdict, rtp, bet: bet ?? null, reason };
}

const NO_BETS = judged('INCONCLUSIVE', null, 'No bet was placed, so there is no return to judge.');

/** A true extreme settles a rule either way. It has its cards, if the run dealt one as far out. */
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
const eachWager: Judge = (minimum, cell) => {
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
    // The limit on a hand may hide a poor stage, or may stop a good bet: neither must earn a PASS.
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
};

/** One ruling for each rule of each profile, in order. */
export function judgeRules(profiles: readonly Profile[], measured: Figures): Ruling[] {
  return profiles.flatMap(({ name, rules }) =>
    rules.map(({ source, basis, minimum }) => {
      const cells = measured.cells.map((cell) => ({
        cell: cell.cell,
        ...JUDGING[basis].judge(minimum ?? 0, cell, measured),
      }));
      const verdict = verdictOf(cells.map((ruling) => ({ status: STATUS_OF[ruling.verdict] })));
      const canFail = basis !== 'disclosure';
      return { jurisdiction: name, source, basis, minimum, canFail, verdict, cells };
    }),
  );
}

/** The cell that decides a ruling: of those with its verdict, the one that returns least. */
export function decidingCell({ verdict, cells }: Ruling): CellRuling {
  return cells
    .filter((cell) => cell.verdict === verdict)
    .reduce((lowest, cell) => ((cell.rtp ?? 0) < (lowest.rtp ?? 0) ? cell : lowest));
}

/** Such as `at least 75% on each wager`. */
export function describeRule({ basis, minimum }: Pick<Rule, 'basis' | 'minimum'>): string {
  const { scope } = JUDGING[basis];
  return minimum === null ? scope : `at least ${exactPercent(minimum)} ${scope}`;
}
