import type { Reading } from '../../files/rows.js';
import type { Pricing } from '../../hedgeem/rules/pricing.js';
import type { Stage } from '../../hedgeem/rules/stages.js';
import type { Provenance } from '../provenance.js';
import type { DealtReturn } from './as-dealt.js';
import type { Mismatch, MismatchField } from './mismatch.js';
import type { PoolReturn } from './pool.js';
import type { StageReturn } from './stage-returns.js';

/** An open bet that returns over the highest return, or else 100%: its hand wins or ties `count` of `boards`. */
export interface PlayerAdvantage {
  line: number;
  game: string;
  stage: Stage;
  handIndex: number;
  rtp: number;
  odds: number;
  count: number;
  boards: number;
}

export interface TableFindings extends Reading {
  formatVersion: 1;
  provenance: Provenance;
  file: string;
  pricing: Pricing;
  pool: boolean;
  priceTolerance: number;
  /** Null if it was lifted. */
  highestReturn: number | null;
  games: number;
  /** One for each hand at each stage before the river, open or closed. */
  prices: number;
  /** The fields that were compared. */
  fields: MismatchField[];
  stages: StageReturn[];
  asDealt: DealtReturn[];
  /** The open bets that `asDealt` leaves out, since their games have no whole board. */
  betsWithoutBoard: number;
  /** Null unless it was judged as a pool. */
  asPool: PoolReturn | null;
  /** The counts are always whole, while the lists may stop short. */
  mismatchCount: number;
  mismatchesByField: Partial<Record<MismatchField, number>>;
  playerAdvantageCount: number;
  /** When many prices miss: a pricing that they would fit. */
  fit: Pricing | null;
  mismatches: Mismatch[];
  /** The best for the player first. */
  playerAdvantage: PlayerAdvantage[];
}
