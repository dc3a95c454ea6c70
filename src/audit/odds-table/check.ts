import { at } from '../../core/errors.js';
import type { Reading } from '../../files/rows.js';
import type { Source } from '../../files/source.js';
import type { Pricing } from '../../hedgeem/rules/pricing.js';
import { GameRules } from '../../hedgeem/rules/stage-rules.js';
import { BETTING_STAGES, boardsAt, type Stage } from '../../hedgeem/rules/stages.js';
import type { Verdict } from '../../stats/checks.js';
import type { Deal } from '../deal.js';
import { Findings } from '../findings.js';
import { mayBeUnrounded, PRICE_DECIMALS } from '../pricers.js';
import { type Provenance, provenanceOf } from '../provenance.js';
import { type DealtReturn, DealtReturns, isOver100 } from './as-dealt.js';
import { checkRows, StageCensus } from './completeness.js';
import { endingsOf } from './endings.js';
import { FigureChecker } from './figures.js';
import { PricingFinder } from './fit.js';
import type { TableSpot } from './game.js';
import type { Mismatch, MismatchField, Report } from './mismatch.js';
import { inOneReading, type OddsTable, type TableFileOptions } from './odds-table.js';
import { type StageReturn, StageReturns } from './stage-returns.js';
import { priceOn } from './table-rows.js';
import { checkedTolerance } from './tolerance.js';
import { winOrTieCounts } from './truth.js';

/** An open bet that returns over 100%: its hand wins or ties `count` of `boards`. */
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

export interface TableCheck extends Reading {
  formatVersion: 1;
  provenance: Provenance;
  file: string;
  pricing: Pricing;
  pool: boolean;
  priceTolerance: number;
  /** INCONCLUSIVE only for a pool whose boards are not all there. */
  verdict: Verdict;
  games: number;
  /** One for each hand at each stage before the river, open or closed. */
  prices: number;
  /** The fields that were compared. */
  fields: MismatchField[];
  stages: StageReturn[];
  asDealt: DealtReturn[];
  /** The open bets that `asDealt` leaves out, since their games have no whole board. */
  betsWithoutBoard: number;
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

export interface TableCheckOptions extends TableFileOptions {
  /** How many mismatches to list. */
  mostFindings?: number;
  /** Whether the game serves its deals from this table, so that `asDealt` must not pass 100%. */
  pool?: boolean;
  /** The share by which sampled prices and chances may be out. */
  priceTolerance?: number;
}

/** A margin that is one point out still leaves most rounded prices right. */
const MISSES_THAT_SUGGEST_A_PRICING = 0.1;

/** Re-prices every row of an odds table from its cards. */
export async function checkTable(
  path: string,
  pricing: Pricing,
  options: TableCheckOptions = {},
): Promise<TableCheck> {
  at('priceTolerance', () => checkedTolerance(options.priceTolerance ?? 0));
  return inOneReading(path, options, (table, source) =>
    checkGames(table, source, pricing, options),
  );
}

function checkGames(
  table: OddsTable,
  source: Source,
  pricing: Pricing,
  { mostFindings, pool = false, priceTolerance = 0 }: TableCheckOptions,
): TableCheck {
  const mismatches = new Findings<Mismatch>(mostFindings);
  const advantages = new Findings<PlayerAdvantage>(mostFindings);
  const mismatchesByField: TableCheck['mismatchesByField'] = {};
  const figures = new FigureChecker(table, new GameRules(pricing), priceTolerance);
  const dealt = new DealtReturns();
  const [census, returns, finder] = [new StageCensus(), new StageReturns(), new PricingFinder()];
  const [handsMet, stagesMet] = [new Set<number>(), new Set<Stage>()];
  let [games, prices, rowsJudged] = [0, 0, 0];

  function addMismatch(mismatch: Mismatch): void {
    mismatchesByField[mismatch.field] = (mismatchesByField[mismatch.field] ?? 0) + 1;
    mismatches.add(mismatch.line, () => mismatch);
  }

  function valueOffers(
    game: string,
    { stage, deal, rows }: TableSpot,
    counts: Int32Array,
    endings: Map<Deal, Deal[]>,
  ): void {
    const boards = boardsAt(stage, deal.hands);
    // A fair price printed to 6 decimals may be this much too high, and is no gift.
    const printingError = mayBeUnrounded(pricing, stage) ? 0.5 * 10 ** -PRICE_DECIMALS : 0;
    for (const row of rows) {
      const { line, handIndex } = row;
      const [count, odds] = [counts[handIndex], priceOn(row)];
      finder.add({ stage, hands: deal.hands, count, boards, price: odds });
      if (odds === 0) continue;
      dealt.add(stage, handIndex, odds, endings.get(row.deal) ?? []);
      const rtp = returns.add(stage, odds, count, boards);
      // The allowance keeps a price that is exactly fair from passing it in floating point.
      if (odds > (boards / count) * (1 + 1e-14) + printingError) {
        advantages.add(line, () => ({ line, game, stage, handIndex, rtp, odds, count, boards }));
      }
    }
  }

  for (const game of table.games()) {
    const report: Report = ({ line, stage, handIndex }, field, found, expected) =>
      addMismatch({ line, game: game.name, stage, handIndex, field, found, expected });
    const complete = checkRows(game, report);
    games += complete.games;
    census.add(game, complete.spots.length === game.spots.length);
    for (const { stage, rows } of game.spots) {
      rowsJudged += rows.length;
      if (stage !== 'RIVER') prices += rows.length;
    }
    const endings = endingsOf(complete.spots, report);
    for (const spot of complete.spots) {
      handsMet.add(spot.deal.hands);
      stagesMet.add(spot.stage);
      const counts = winOrTieCounts(spot.stage, spot.deal.cards, spot.deal.hands);
      figures.check(spot, counts, game.earlyWinners, report);
      valueOffers(game.name, spot, counts, endings);
    }
  }
  census.missingStages().forEach(addMismatch);
  const manyMiss = (mismatchesByField.oddsRounded ?? 0) > prices * MISSES_THAT_SUGGEST_A_PRICING;
  const asDealt = dealt.results();
  const unsettled = pool && dealt.unsettled > 0;
  const losing = pool && !unsettled && asDealt.some(isOver100);
  const failed = losing || mismatches.count + advantages.count > 0;
  return {
    formatVersion: 1,
    provenance: provenanceOf('table check', [source], {
      pricing,
      hands: [...handsMet].sort(),
      stages: BETTING_STAGES.filter((stage) => stagesMet.has(stage)),
    }),
    file: table.path,
    pricing,
    pool,
    priceTolerance,
    verdict: failed ? 'FAIL' : unsettled ? 'INCONCLUSIVE' : 'PASS',
    games,
    prices,
    fields: table.given.filter((field) => figures.compared.has(field)),
    stages: returns.results(),
    asDealt,
    betsWithoutBoard: dealt.unsettled,
    mismatchCount: mismatches.count,
    mismatchesByField,
    playerAdvantageCount: advantages.count,
    fit: manyMiss ? finder.find(pricing, table.decimals('oddsRounded')) : null,
    mismatches: mismatches.kept,
    playerAdvantage: advantages.kept.sort((a, b) => b.rtp - a.rtp),
    ...table.reading(rowsJudged, figures.compared),
  };
}
