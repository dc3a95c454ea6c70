// What a rule comes to, for one cell and for all.
import type { TopAward } from '../../hedgeem/returns/bet-sums.js';
import type { DealtBet } from '../../hedgeem/returns/single-bet.js';
import type { CellResult } from '../../hedgeem/simulate/cell-result.js';
import { STATUS_OF, type Verdict, verdictOf } from '../../stats/checks.js';
import type { Measurements } from '../measurements.js';
import type { Rule } from './profile.js';

export interface TopPrice extends Pick<TopAward, 'odds' | 'oneInRounds'> {
  isExact: boolean;
  /** It wins at least once in this many rounds. */
  rarest: number;
}

export interface CellRuling {
  cell: number;
  verdict: Verdict;
  /** The return that was set against the minimum. */
  rtp: number | null;
  /** The wager that settles it, with its cards. */
  bet: DealtBet | null;
  reason: string;
  /** Where the rule needs players to be told the odds of the top award. */
  toShow?: TopPrice;
}

export interface Ruling extends Pick<Rule, 'source' | 'basis' | 'minimum'> {
  jurisdiction: string;
  /** If not, its PASS is no evidence, and it is shown as a note. */
  canFail: boolean;
  /** The worst of the cells'. */
  verdict: Verdict;
  cells: CellRuling[];
}

export type Judged = Omit<CellRuling, 'cell'>;
export type Figures = Omit<Measurements, 'shuffle'>;
/** @param limit The rule's minimum, or the rounds in which its top award must come. */
export type Judge = (limit: number, cell: CellResult, measured: Figures) => Judged;

export function judged(
  verdict: Verdict,
  rtp: number | null,
  reason: string,
  bet?: DealtBet,
): Judged {
  return { verdict, rtp, bet: bet ?? null, reason };
}

export const worstOfVerdicts = (verdicts: readonly Verdict[]): Verdict =>
  verdictOf(verdicts.map((verdict) => ({ status: STATUS_OF[verdict] })));
