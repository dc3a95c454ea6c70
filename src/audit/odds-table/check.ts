import type { Worker } from 'node:worker_threads';
import { at } from '../../core/errors.js';
import type { Source } from '../../files/source.js';
import type { Cell } from '../../hedgeem/rules/cell.js';
import { LIMIT_KEYS } from '../../hedgeem/rules/limits.js';
import { pricingOf } from '../../hedgeem/rules/pricing.js';
import { GameRules } from '../../hedgeem/rules/stage-rules.js';
import { BETTING_STAGES, STAGES, type Stage } from '../../hedgeem/rules/stages.js';
import { CELL_SETTINGS } from '../../hedgeem/settings/cell-settings.js';
import { type Judged, judge } from '../../stats/checks.js';
import type { Deal } from '../deal.js';
import { Findings } from '../findings.js';
import { mayBeUnrounded, PRICE_DECIMALS } from '../pricers.js';
import { provenanceOf } from '../provenance.js';
import { DealtReturns } from './as-dealt.js';
import { POOL_CLAIM, TABLE_CLAIM, type TableCheckName, tableEvidence } from './checks.js';
import { checkRows, StageCensus } from './completeness.js';
import { countedAhead, withCountingThread } from './count-ahead.js';
import { countsOf } from './counts.js';
import { endingsOf } from './endings.js';
import { FIELD } from './fields.js';
import { FigureChecker } from './figures.js';
import { PricingFinder } from './fit.js';
import type { TableSpot } from './game.js';
import type { Mismatch, Report } from './mismatch.js';
import { inOneReading, type OddsTable, type TableFileOptions } from './odds-table.js';
import { Pool, type PoolTerms } from './pool.js';
import { poolEvidence } from './pool-checks.js';
import { StageReturns } from './stage-returns.js';
import type { PlayerAdvantage, TableFindings } from './table-findings.js';
import { priceOn } from './table-rows.js';
import { checkedTolerance } from './tolerance.js';

export interface TableCheck extends TableFindings, Judged<TableCheckName> {}

/** What a table is held to. A whole `Cell` is one. */
export type TableTerms = PoolTerms & Partial<Pick<Cell, 'highestReturn'>>;

export interface TableCheckOptions extends TableFileOptions {
  /** How many mismatches to list. */
  mostFindings?: number;
  /** Whether the game serves its deals from this table. */
  pool?: boolean;
  /** The share by which sampled prices and chances may be out. */
  priceTolerance?: number;
}

/** A margin that is one point out still leaves most rounded prices right. */
const MISSES_THAT_SUGGEST_A_PRICING = 0.1;

/** Re-prices every row of an odds table from its cards. */
export async function checkTable(
  path: string,
  terms: TableTerms,
  options: TableCheckOptions = {},
): Promise<TableCheck> {
  at('priceTolerance', () => checkedTolerance(options.priceTolerance ?? 0));
  const found = await withCountingThread(path, (thread) =>
    inOneReading(path, options, (table, source) =>
      checkGames(table, source, terms, options, thread),
    ),
  );
  const evidence = tableEvidence(found, terms);
  if (!found.asPool) return { ...judge(TABLE_CLAIM, evidence), ...found };
  const ofPool = poolEvidence(found.asPool, found.highestReturn);
  return { ...judge(POOL_CLAIM, { ...evidence, ...ofPool }), ...found };
}

function checkGames(
  table: OddsTable,
  source: Source,
  terms: TableTerms,
  { mostFindings, pool = false, priceTolerance = 0 }: TableCheckOptions,
  thread?: Worker,
): TableFindings {
  const pricing = pricingOf(terms);
  const { highestReturn = CELL_SETTINGS.highestReturn.default } = terms;
  const enabled: readonly Stage[] = terms.activeBettingStages ?? STAGES;
  const mismatches = new Findings<Mismatch>(mostFindings);
  const advantages = new Findings<PlayerAdvantage>(mostFindings);
  const mismatchesByField: TableCheck['mismatchesByField'] = {};
  const rules = new GameRules(pricing);
  const figures = new FigureChecker(table, rules, enabled, priceTolerance);
  const served = pool ? new Pool(terms) : undefined;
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
    counts: number[],
    endings: Map<Deal, Deal[]>,
  ): void {
    const stageRules = rules.at(stage, deal.hands);
    const { boards } = stageRules;
    const takesBets = enabled.includes(stage);
    // A fair price printed to 6 decimals may be this much too high, and is no gift.
    const printingError = mayBeUnrounded(pricing, stage) ? 0.5 * 10 ** -PRICE_DECIMALS : 0;
    for (const row of rows) {
      const { line, handIndex } = row;
      const count = counts[handIndex];
      const odds = priceOn(row);
      if (odds > 0 || takesBets) finder.add(stageRules, count, odds);
      if (odds === 0) continue;
      dealt.add(stage, handIndex, odds, endings.get(row.deal) ?? []);
      const rtp = returns.add(stage, odds, count, boards);
      // The allowance keeps a price that is exactly fair from passing it in floating point.
      const highest = (highestReturn ?? 1) * (boards / count) * (1 + 1e-14) + printingError;
      if (takesBets && odds > highest) {
        const advantage = { line, game, stage, handIndex, rtp, odds, count, boards };
        advantages.add(line, () => advantage);
      }
    }
  }

  const { needsOutright } = figures;
  for (const game of thread ? countedAhead(table.games(), thread, needsOutright) : table.games()) {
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
    const countsBySpot = new Map<TableSpot, number[]>();
    for (const spot of complete.spots) {
      handsMet.add(spot.deal.hands);
      stagesMet.add(spot.stage);
      const counted = spot.counted ?? countsOf(spot.stage, spot.deal, needsOutright);
      figures.check(spot, counted, game.earlyWinners, report);
      valueOffers(game.name, spot, counted.counts, endings);
      if (served) countsBySpot.set(spot, counted.counts);
    }
    served?.add(countsBySpot);
  }
  const unlisted = census.reportMissing(!pool, addMismatch);
  if (unlisted > 0) mismatchesByField.row = (mismatchesByField.row ?? 0) + unlisted;
  const manyMiss = (mismatchesByField.oddsRounded ?? 0) > prices * MISSES_THAT_SUGGEST_A_PRICING;
  return {
    formatVersion: 1,
    provenance: provenanceOf('table check', [source], {
      pricing,
      hands: [...handsMet].sort(),
      stages: BETTING_STAGES.filter((stage) => stagesMet.has(stage)),
      ...(pool && Object.fromEntries(LIMIT_KEYS.map((key) => [key, terms[key]]))),
    }),
    file: table.path,
    pricing,
    pool,
    priceTolerance,
    highestReturn,
    games,
    prices,
    fields: table.given.filter((field) => figures.compared.has(field)),
    stages: returns.results(),
    asDealt: dealt.results(),
    betsWithoutBoard: dealt.unsettled,
    asPool: served?.result() ?? null,
    mismatchCount: mismatches.count + unlisted,
    mismatchesByField,
    playerAdvantageCount: advantages.count,
    fit: manyMiss ? finder.find(pricing, table.decimals(FIELD.oddsRounded)) : null,
    mismatches: mismatches.kept,
    playerAdvantage: advantages.kept.sort((a, b) => b.rtp - a.rtp),
    ...table.reading(rowsJudged, figures.compared),
  };
}
