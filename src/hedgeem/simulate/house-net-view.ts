import { counted, grouped, pounds } from '../../core/format.js';
import {
  type Blocks,
  column,
  figure,
  group,
  paragraph,
  section,
  table,
} from '../../render/blocks.js';
import { roughlyOneIn } from '../returns/sampled-figures.js';
import type { CellResult } from './cell-result.js';
import { lossOf, type NetBand } from './house-net.js';
import { NOT_KNOWN, roundsCovered, shareOfRounds } from './risk-view.js';

function describeBand({ low, high }: NetBand): string {
  if (high === null) return `Gains over ${pounds((low as number) - 1)}`;
  if (low === null) return `Loses over ${pounds(-high - 1)}`;
  if (low > 0) return `Gains ${pounds(low)} to ${pounds(high)}`;
  return low === 0 ? 'Breaks even' : `Loses ${pounds(-high)} to ${pounds(-low)}`;
}

/** The largest loss seen, and the rounds that it was sought in if they are not all. */
export function describeLargestLoss({ houseNet, rounds }: CellResult): string {
  const { firstRound, largestLoss: round } = houseNet;
  if (firstRound === rounds) return NOT_KNOWN;
  const loss = round
    ? `${pounds(lossOf(round))}, in round ${round.round}: ${pounds(round.staked)} staked, ${pounds(round.paid)} paid`
    : 'none';
  return loss + roundsCovered(firstRound, rounds);
}

export function houseNetView(cell: CellResult): Blocks {
  const { bands, roundsPlayed } = cell.houseNet;
  return section(
    'What a round costs the house',
    group(
      paragraph(
        `Stakes less payouts, in ${counted(roundsPlayed, 'round')} with a bet. The largest loss ` +
          `seen is ${describeLargestLoss(cell)}. Other rounds, or larger stakes, may lose more.`,
      ),
      table<NetBand>(
        [
          column('The house', describeBand),
          figure('Rounds', ({ rounds }) => grouped(rounds)),
          figure('Share', ({ rounds }) =>
            shareOfRounds(rounds / roundsPlayed, roundsPlayed, cell.confidence, 6),
          ),
          figure('Roughly', ({ rounds }) => roughlyOneIn(roundsPlayed / rounds)),
        ],
        bands.filter(({ rounds }) => rounds > 0),
      ),
    ),
  );
}
