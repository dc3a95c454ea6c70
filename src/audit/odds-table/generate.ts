import { type BlockRunner, LEAF_ROUNDS, type Runner } from '../../core/job.js';
import {
  PRICE_DECIMALS,
  type PricedGame,
  pricedGames,
  recordOf,
} from '../../hedgeem/rules/game-record.js';
import type { Pricing } from '../../hedgeem/rules/pricing.js';
import { GameRules } from '../../hedgeem/rules/stage-rules.js';
import { Dealer } from '../../poker/cards/dealer.js';
import { dealSize } from '../../poker/cards/evaluator.js';

export const TABLE_FORMATS = ['csv', 'json', 'jsonl'] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];

export interface TableSpec {
  seed: string;
  deals: number;
  hands: number;
  pricing: Pricing;
  format: TableFormat;
}

const CSV_HEADER = 'game,hands,board,stage,hand_index,boards,wins,ties,odds_actual,odds_rounded\n';
/** Nothing is summed, so a block need not be whole leaves; a leaf of JSON would be 20 MB. */
const BLOCK_DEALS = LEAF_ROUNDS / 8;

/** An odds table's text, many games to a chunk. Game N has the cards of the seed's round N - 1. */
export async function* tableChunks(spec: TableSpec, runner: Runner): AsyncIterable<string> {
  if (spec.format !== 'jsonl') yield spec.format === 'csv' ? CSV_HEADER : '[\n';
  const job = { kind: 'odds-table', spec, rounds: spec.deals, blockRounds: BLOCK_DEALS };
  yield* runner.blocks<string>(job, 'Pricing');
  if (spec.format === 'json') yield ']\n';
}

export function tableRunner(spec: TableSpec): BlockRunner<string> {
  const { hands, format } = spec;
  const dealer = new Dealer(spec.seed);
  const rules = new GameRules(spec.pricing);
  const write = (game: PricedGame, number: number): string => {
    if (format === 'csv') return csvRows(game, number);
    const comma = format === 'json' && number < spec.deals ? ',' : '';
    return `${JSON.stringify(recordOf(game, String(number)))}${comma}\n`;
  };
  return (block) => {
    const deals = dealer.deal(block, dealSize(hands));
    const games = pricedGames(deals, hands, (stage) => rules.at(stage, hands));
    return Array.from(games, (game, index) => write(game, block.first + index + 1)).join('');
  };
}

function csvRows({ hands, board, rows }: PricedGame, number: number): string {
  const game = `${number},${hands.join(' ')},${board.join(' ')}`;
  return rows
    .map(({ state, handIndex, boards, wins, ties, price }) => {
      const fair = wins + ties > 0 ? (boards / (wins + ties)).toFixed(PRICE_DECIMALS) : '';
      return `${[game, state.stage, handIndex, boards, wins, ties, fair, price].join()}\n`;
    })
    .join('');
}
