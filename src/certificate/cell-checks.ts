// A cell's checks, from nothing but the figures that a certificate records of it. So `verify` can
// work them out again without a rerun.
import { type CellEvidence, everyStageCheck, targetCheck } from '../hedgeem/checks.js';
import { gateChecks } from '../hedgeem/gates.js';
import type { Reason } from '../hedgeem/reasons.js';
import type { Cell } from '../hedgeem/rules/cell.js';
import { bestKnown, type CellResult, wasPlayed } from '../hedgeem/simulate/cell-result.js';
import { playChecks } from '../hedgeem/simulate/judgement.js';

const isAdvice = ({ code }: Reason): boolean => code === 'more-rounds' || code === 'too-near-edge';

/**
 * The advice on how many rounds would settle a cell. It is taken as recorded, since the standard
 * errors behind it are not stored.
 */
export const adviceOf = ({ reasonCodes }: CellResult): Reason[] => reasonCodes.filter(isAdvice);

/** @param played The settings that it was played under, if the limit on a hand was lifted. */
export function checksOfFigures(cell: CellResult, played: Cell = cell): CellEvidence {
  const { rounds, roundsPlayed, exactRtp } = cell;
  const run = { rounds, roundsPlayed, samplingError: 0, anteTableError: 0 };
  const ofPlay = playChecks(played, wasPlayed(cell) ? { ...run, figures: cell } : null, cell);
  const unadvised = Object.entries(ofPlay).map(([name, { status, reasons }]) => [
    name,
    { status, reasons: reasons.filter((reason) => !isAdvice(reason)) },
  ]);
  const betAt = cell.stages.filter(({ bets }) => bets > 0).map(({ stage }) => stage);
  return {
    ...Object.fromEntries(unadvised),
    ...(wasPlayed(cell) &&
      exactRtp !== null && { target: targetCheck(cell, exactRtp, bestKnown(cell).houseEdge) }),
    'every-stage': everyStageCheck(played, betAt),
    ...gateChecks(played, cell),
  };
}
