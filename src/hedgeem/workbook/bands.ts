// The exact counts behind each stage's sheet, in bands of counts that pay the same.

import { InputError } from '../../core/errors.js';
import { grouped } from '../../core/format.js';
import { chancesAt, sumOfRows } from '../exact/chances.js';
import { endOfRun } from '../exact/runs.js';
import { theoryOf } from '../exact/theory.js';
import { type Cell, ruleOf } from '../rules/cell.js';
import { rulesOf } from '../rules/stage-rules.js';
import type { BettingStage } from '../rules/stages.js';
import { allows } from '../rules/strategy.js';

export const MOST_SHEETS = 200;
export const MOST_BANDS = 50_000;

/**
 * A sheet takes a price of 1 as closed. An open bet that wins back only its stake, as 25p at 1.01
 * does, is given this price instead.
 */
const SHORTEST_PRICE = 1.000001;

export interface Band {
  /** The lowest and highest count in it that some deal gives. */
  fromCount: number;
  toCount: number;
  /** 0 if its hands are closed. An unrounded price stands as its payout over its stake. */
  odds: number;
  /** False if the strategy passes over these hands, though they are open. */
  isBacked: boolean;
  /** Its hands over every deal, and the sum of their counts. */
  dealt: number;
  won: number;
}

export interface BandedStage {
  /** The cell's index in its scenario. */
  index: number;
  stage: BettingStage;
  /** Every hand of every deal, even those in no band, which are dead or cannot lose. */
  allHands: number;
  isUnrounded: boolean;
  bands: Band[];
}

/** It stops once it has more than `room` bands. */
function bandedStage(cell: Cell, stage: BettingStage, room: number): Omit<BandedStage, 'index'> {
  const [rules, rule] = [rulesOf(cell, stage), ruleOf(cell, stage)];
  const { stake } = rule;
  const chances = chancesAt(cell.hands, stage);
  const { counts, correction } = chances;
  const priceAt = (count: number): number =>
    rules.isPlain(count)
      ? Math.max(rules.payout(count, stake) / stake, SHORTEST_PRICE)
      : rules.odds(count);
  const backs = (count: number): boolean =>
    !rules.isOpen(count) || allows(rule, rules.odds(count), rules.rtp(count, stake));

  const bands: Band[] = [];
  let isUnrounded = false;
  for (let row = 0; row < counts.length && bands.length <= room; row++) {
    const fromCount = counts[row];
    if (fromCount === 0 || fromCount === rules.boards) continue;
    const [odds, isBacked] = [priceAt(fromCount), backs(fromCount)];
    const isAlike = (count: number): boolean =>
      count < rules.boards && priceAt(count) === odds && backs(count) === isBacked;
    const last = endOfRun(counts, row, rules, isAlike);
    const { dealt, won } = sumOfRows(chances, row, last + 1);
    if (bands.at(-1)?.odds !== odds || bands.at(-1)?.isBacked !== isBacked) {
      bands.push({ fromCount, toCount: fromCount, odds, isBacked, dealt: 0, won: 0 });
    }
    const band = bands[bands.length - 1];
    band.toCount = counts[last];
    band.dealt += Number(dealt);
    band.won += correction.times(won).toNumber();
    isUnrounded ||= rules.isPlain(fromCount);
    row = last;
  }
  return { stage, allHands: Number(chances.total), isUnrounded, bands };
}

/** Each stage whose RTP is exact. It refuses a workbook that would be too large. */
export function stagesToSheet(cells: readonly Cell[]): BandedStage[] {
  const sheets: BandedStage[] = [];
  let room = MOST_BANDS;
  for (const [index, cell] of cells.entries()) {
    for (const { stage, rtp } of theoryOf(cell).stages) {
      if (!rtp) continue;
      if (sheets.length === MOST_SHEETS) {
        throw new InputError(
          `it would pass the limit of ${MOST_SHEETS} sheets of prices, one for each exact stage of ` +
            'each cell. Split the run, or use --out for a CSV file.',
        );
      }
      const banded = bandedStage(cell, stage, room);
      sheets.push({ index, ...banded });
      room -= banded.bands.length;
      if (room >= 0) continue;
      throw new InputError(
        `it would pass the limit of ${grouped(MOST_BANDS)} bands of prices, at ${stage} in cell ` +
          `${index + 1}. Choose a coarser --rounding, or split the run.`,
      );
    }
  }
  return sheets;
}
