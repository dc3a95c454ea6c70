import { type BlockRunner, LEAF_ROUNDS, type Runner } from '../../core/job.js';
import { Player } from '../../hedgeem/player/player.js';
import type { Simulation } from '../../hedgeem/rules/cell.js';
import { dealsOf } from '../../hedgeem/rules/deals.js';
import { roundPayout } from '../../hedgeem/rules/payout.js';
import { dealSize } from '../../poker/cards/evaluator.js';
import { boardNames, handNames } from '../deal.js';
import { priceText } from '../pricers.js';

const HEADER = 'time,round_id,channel,hands,board,stage,hand_index,stake,odds,payout\n';
/** Round N is played N seconds after this, so that a log depends on its seed alone. */
const FIRST_ROUND_TIME = Date.UTC(2026, 0, 1);

/** Every bet of a one-cell simulation, as a CSV bet log, many rows to a chunk. */
export async function* betLogChunks(simulation: Simulation, runner: Runner): AsyncIterable<string> {
  const { seed, rounds, cells, stream } = simulation;
  if (cells.length !== 1) throw new RangeError(`A bet log is of one cell, not ${cells.length}`);
  const spec: Simulation = { seed, rounds, cells, ...(stream && { stream }) };
  yield HEADER;
  // The smallest blocks, because a leaf is already a megabyte or more of text.
  const job = { kind: 'bet-log', spec, rounds, blockRounds: LEAF_ROUNDS };
  yield* runner.blocks<string>(job, 'Writing the log');
}

export function betLogRunner({ seed, stream, cells: [cell] }: Simulation): BlockRunner<string> {
  const { hands } = cell;
  const deal = dealsOf(seed, hands, stream);
  const player = new Player(cell);

  return (block) => {
    const deals = deal(block);
    let text = '';
    let latest = { round: -1, fields: '', paid: 0 };
    for (const { round, book, handIndex, count, payout } of player.listBets(deals)) {
      if (round !== latest.round) {
        const cards = deals.cards.subarray(round * dealSize(hands));
        latest = { round, fields: roundFields(block.first + round, hands, cards), paid: 0 };
      }
      // Under a cap, the bets that were placed last take the cut.
      const paid = roundPayout(latest.paid + payout, cell) - latest.paid;
      latest.paid += paid;
      const odds = priceText(book.rules, count);
      text += `${latest.fields},${book.stage},${handIndex},${book.rule.stake},${odds},${paid}\n`;
    }
    return text;
  };
}

function roundFields(round: number, hands: number, cards: Uint8Array): string {
  const time = new Date(FIRST_ROUND_TIME + 1000 * round).toISOString().replace('.000', '');
  const deal = { hands, cards };
  return [time, round, 'simulation', handNames(deal).join(' '), boardNames(deal).join(' ')].join();
}
