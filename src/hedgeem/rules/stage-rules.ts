import { ANTE_TABLE } from './ante-table.js';
import { type Limits, limitsOf } from './limits.js';
import { payTableHash } from './pay-table-hash.js';
import { expectedPayout, expectedReturn } from './payout.js';
import { PriceList } from './price-list.js';
import { type Pricing, pricingAt, pricingOf } from './pricing.js';
import { boardsAt, STAGES, type Stage } from './stages.js';

/** A `Cell` is one. A limit that is left out refuses nothing. */
export type PricesAndLimits = Pricing & Partial<Limits>;

/** What one stage offers: a price and a payout for each board count, and the permitted stakes. */
export class StageRules extends PriceList {
  readonly limits: Limits;
  /** The counts that a live hand can have. At ANTE-BET all hands share one. */
  readonly lowestCount: number;
  readonly highestCount: number;

  constructor(
    settings: PricesAndLimits,
    readonly stage: Stage,
    readonly hands: number,
  ) {
    super(pricingAt(settings, stage, hands), boardsAt(stage, hands));
    this.limits = limitsOf(settings);
    const onlyCount = stage === 'ANTE-BET' ? ANTE_TABLE[hands].count : undefined;
    this.lowestCount = onlyCount ?? 1;
    this.highestCount = onlyCount ?? this.boards;
  }

  expectedPayout(count: number, stake: number): number {
    return expectedPayout(count, this.boards, this.payout(count, stake));
  }

  /** A bet's expected return, as a fraction of its stake. */
  rtp(count: number, stake: number): number {
    return expectedReturn(count, this.boards, this.payout(count, stake), stake);
  }
}

/** One game's rules at every stage and number of hands, since a file may mix them. */
export class GameRules {
  private readonly made: StageRules[] = [];

  constructor(readonly settings: PricesAndLimits) {}

  at(stage: Stage, hands: number): StageRules {
    const slot = hands * STAGES.length + STAGES.indexOf(stage);
    this.made[slot] ??= new StageRules(this.settings, stage, hands);
    return this.made[slot];
  }
}

const MOST_GAMES_KEPT = 64;
const recentGames = new Map<string, GameRules>();

/** A cell's rules at a stage. Cells that differ only in their player or target share them. */
export function rulesOf(cell: PricesAndLimits & { hands: number }, stage: Stage): StageRules {
  const settings = { ...pricingOf(cell), ...limitsOf(cell) };
  const key = JSON.stringify({
    ...settings,
    payTable: cell.payTable && payTableHash(cell.payTable),
  });
  const game = recentGames.get(key) ?? new GameRules(settings);
  if (recentGames.size === MOST_GAMES_KEPT) recentGames.clear();
  recentGames.set(key, game);
  return game.at(stage, cell.hands);
}
