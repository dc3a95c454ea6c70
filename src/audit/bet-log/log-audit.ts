// What an audit reports. This is a stored format: it is what `audit --json` prints.
// Shares are fractions, and money is in a currency's minor unit, such as pence.
import type { Whole } from '../../core/whole.js';
import type { Reading, RowAccount } from '../../files/rows.js';
import type { Limits } from '../../hedgeem/rules/limits.js';
import type { Pricing } from '../../hedgeem/rules/pricing.js';
import type { BettingStage } from '../../hedgeem/rules/stages.js';
import type { Judged, Verdict } from '../../stats/checks.js';
import type { Provenance } from '../provenance.js';
import type { WinsTest } from '../wins.js';

/** A bet has the first of these that applies. The last is of a row of totals. */
export const FAULTS = [
  'repeated-bet',
  'void-paid',
  'win-without-bet',
  'impossible-cards',
  'closed-stage',
  'closed-hand',
  'not-in-pool',
  'bad-stake',
  'wrong-odds',
  'loser-paid',
  'winner-unpaid',
  'wrong-payout',
  'wrong-total',
] as const;

export type FaultName = (typeof FAULTS)[number];

export interface Place {
  file: string;
  line: number;
}

export interface Finding {
  fault: FaultName;
  detail: string;
}

export type Fault = Place & Finding;

export interface LogFile {
  file: string;
  rows: RowAccount;
}

export interface WhereResult {
  /** As the user gave it. */
  condition: string;
  valuesNotFound: string[];
}

/** They are null for bets in several currencies, which are never added. */
export interface Totals {
  /** Null too if the log does not name it. */
  currency: string | null;
  totalStaked: Whole | null;
  totalPaid: Whole | null;
  observedRtp: number | null;
}

export interface GroupResult extends Totals {
  /** A dimension, or one of `groupedBy`. */
  by: string;
  name: string;
  bets: number;
  rounds: number;
  /** These three are null where RTP is not tested. */
  expectedRtp: number | null;
  /** The largest gap from the expected RTP that chance explains. */
  tolerance: number | null;
  rtpAgrees: boolean | null;
  /** Null where chances are unknown. */
  wins: WinsTest | null;
  /** Neither test failed. */
  agrees: boolean;
  /** The share of its wins whose loss is caught 19 times in 20. Null if not even all would be. */
  detectableLoss: number | null;
  result: 'PASS' | 'FAIL' | 'too few';
}

export interface TargetCheck {
  targetRtp: number;
  tolerance: number;
  confidence: number;
  /** The interval of the expected RTP. With several currencies, it spans each one's. */
  expectedLow: number;
  expectedHigh: number;
  /** Null unless a target was asked for. */
  verdict: Verdict | null;
}

export interface ToleranceCheck {
  /** Overall, or in each currency, the tolerance is z × stdDev / √effectiveRounds. */
  z: number;
  stdDev: number;
  effectiveRounds: number | null;
  confidence: number;
  expectedRtp: number;
  /** Whose standard deviation it is; null when the user gave it. */
  strategy: string | null;
  expectedFrom: 'prices' | 'target' | 'margin' | 'random strategy';
}

export interface RepeatedDeal {
  hands: string[];
  board: string[];
  times: number;
  /** Where it came up first, and where next. */
  lines: [number, number];
  files: [string, string];
}

export interface DealCheck {
  /** The rounds whose deal had come up before. */
  repeats: number;
  /** How many of those a fair deck gives, on average. */
  expected: number;
  agrees: boolean;
  /** The most frequent first. */
  deals: RepeatedDeal[];
}

/** What bets were due to return, before payouts are rounded to a penny or capped. */
export interface DealValue {
  due: number;
  /** What `worst-value` is due on fair deals, at the stage where that is least. */
  worstValue: number;
  stage: BettingStage;
  /** How far under that chance may take the log. */
  allowed: number;
  agrees: boolean;
}

/** A card that came in the hands under half or over twice as often as was due, beyond chance. */
export interface OddCard {
  card: string;
  times: number;
  due: number;
}

export interface ChosenDeals {
  /** Null if no bet had a price. */
  value: DealValue | null;
  oddCards: OddCard[];
}

export interface PoolDraws {
  file: string;
  sha256: string;
  deals: number;
  /** Those on which some hand is open. Only these can be in a log, and the test is of them. */
  dealsWithBets: number;
  /** The rounds whose deal is in the pool. */
  draws: number;
  chiSquare: number;
  degrees: number;
  /** The largest chi-square that even draws explain. */
  limit: number;
  isEven: boolean;
  /** Whether deals repeat less than chance has them, as when a pool is served in turn. */
  isInTurn: boolean;
  /**
   * Random draws that avoided this share of the pool would be caught 19 times in 20. Of draws in
   * turn, which the chi-square cannot judge, it is the share that never came.
   */
  detectableShare: number;
}

/** A log's wins, against what the same kinds of hand win in its pool. */
export interface PoolWins {
  /** Overall, by stage and by band of chance. Only too few wins disagree. */
  groups: { name: string; wins: WinsTest }[];
  /** As in `GroupResult`. A small pool keeps it high, however long the log is. */
  detectableLoss: number | null;
  /**
   * Whether under half of the expected wins came, by more than luck explains. In a small pool, the
   * players' own choices may do that.
   */
  isHalved: boolean;
}

/** What became of a ledger's rows. They add up to those that were audited. */
export interface LedgerAccount {
  /** Debits that were judged as bets. */
  bets: number;
  /** Credits that settled a bet, with a win or with nothing. */
  wins: number;
  /** Rollbacks, and the rows that they undid. */
  void: number;
  /** Debits that `from` and `to` left out. */
  outsideWindow: number;
  /** Repeats, and rows that fit no bet. Each is a fault if it moved money. */
  unmatched: number;
}

export interface RowsReport extends Reading {
  /** Null for a log that has a row for each bet. */
  ledger: LedgerAccount | null;
  /** The rows that were left out for their status. */
  voidBets: number;
  files: LogFile[];
  where: WhereResult[];
  /** Left out by `where`. */
  rowsNotMatching: number;
  /** The rows of totals that gave an amount. */
  totalsChecked: number;
  /** Taken for losses. */
  emptyPayouts: number;
  /** Left out by `from` and `to`. */
  betsOutsideWindow: number;
}

export interface LogAudit extends AuditFigures, Judged {}

export interface AuditFigures extends RowsReport, Omit<Totals, 'currency'> {
  formatVersion: 1;
  provenance: Provenance;
  /** The first of `files`. */
  file: string;
  /** Whose `bet_id` is blank, so that a repeat of them would not be seen. */
  betsWithoutId: number;
  pricing: Pricing;
  stages: readonly BettingStage[];
  /** Those that a scenario or a flag declared, and so were checked. */
  stakeLimits: Partial<Limits>;
  hands: number | null;
  /** Whether the log has cards, so that every bet was re-priced and re-settled. */
  repriced: boolean;
  /** What told each bet's chance. Null if nothing did. */
  chancesFrom: 'cards' | 'prices' | null;
  bets: number;
  rounds: number;
  hasRoundIds: boolean;
  hasPrices: boolean;
  /** Whether the log shows what a round staked on each hand. Else a limit holds each bet alone. */
  hasHandTotals: boolean;
  /** Repeated, or on impossible cards or a closed stage or hand. In the totals, but in no group. */
  betsWithoutPrice: number;
  firstTime: string | null;
  lastTime: string | null;
  currencies: Totals[];
  /** These two are those of the overall group. */
  expectedRtp: number | null;
  tolerance: number | null;
  /** As in `GroupResult`. Null when the log is too short for a test of returns. */
  detectableLoss: number | null;
  /** The most that `detectableLoss` may be in a PASS. Null if only settlement was judged. */
  mustCatch: number | null;
  /** About how many such bets would reach that. Null if the log does, or if no number would. */
  betsNeeded: number | null;
  /** The z of both tests in every group, which gives 99.5% over all of them together. */
  z: number;
  /** The user's own columns. Their groups have a z of their own, and so weaken no other test. */
  groupedBy: { column: string; z: number }[];
  groups: GroupResult[];
  /** For a log whose chances are known. */
  target: TargetCheck | null;
  /** Needs cards, and also round ids or times to tell a repeated deal from more bets on the first. */
  repeatedDeals: DealCheck | null;
  /** Rounds in which one hand took several bets at one stage. */
  doubledRounds: number;
  /** For a log with cards, unless it has a pool or `playersChose`. */
  chosenDeals: ChosenDeals | null;
  playersChose: boolean;
  /** If the game serves its deals from one. It then has no groups, and repeats are no fault. */
  pool: PoolDraws | null;
  poolWins: PoolWins | null;
  /** For a log whose chances are unknown, or whose σ the user gave. */
  toleranceCheck: ToleranceCheck | null;
  /** The faults that this log's columns and the stated settings could show. */
  faultsChecked: FaultName[];
  /** The counts are always whole, while the list may stop short. */
  faultCount: number;
  faultCounts: Partial<Record<FaultName, number>>;
  faults: Fault[];
}
