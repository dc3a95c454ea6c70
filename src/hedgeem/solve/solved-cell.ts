import { type Evidenced, failed, passed, worstOf } from '../../stats/checks.js';
import { targetOf } from '../../stats/verdict.js';
import { type CellEvidence, type Warnings, warningFields } from '../checks.js';
import type { Reason, Warning } from '../reasons.js';
import type { BettingStage } from '../rules/stages.js';
import type { CellResult } from '../simulate/cell-result.js';
import { sampledTargetCheck } from '../simulate/judgement.js';
import { evidenceOf } from '../simulate/play-figures.js';
import type { CellTally } from '../simulate/tally.js';
import { answerOf, type Search } from './search.js';

interface Found {
  /** The exact RTP, or else that of the deals searched. Null if no margin gives a bet. */
  searchedRtp: number | null;
  /** 0 where the exact tables were searched. */
  dealsSearched: number;
  withinTolerance: boolean;
}

/** A cell at the margin found, with the figures of the confirming run. */
export type SolvedCell = CellResult &
  Found & {
    /** If each stage was solved. The cell's own `searchedRtp` is then that of the confirming run. */
    stagesSearched?: (Found & { stage: BettingStage })[];
  };

function whyMissed({ cell, nearest }: Search): Reason {
  if (!nearest) return { code: 'no-margin-bets' };
  const code = nearest.withinTolerance ? 'margin-unconfirmed' : 'no-margin-found';
  return { code, margin: nearest.houseMargin, rtp: nearest.rtp, target: targetOf(cell) };
}

const isWithin = ({ nearest }: Search): boolean => nearest?.withinTolerance ?? false;

function foundBy(search: Search): Found {
  const searchedRtp = search.nearest?.rtp ?? null;
  return { searchedRtp, dealsSearched: search.deals, withinTolerance: isWithin(search) };
}

function warningsOf({ warningCodes }: CellResult, searches: readonly Search[]): Warnings {
  const margin = Math.min(0, ...searches.map(({ nearest }) => nearest?.houseMargin ?? 0));
  const negative: Warning[] = margin < 0 ? [{ code: 'negative-margin', margin }] : [];
  return warningFields([...negative, ...warningCodes]);
}

/** Puts a miss of the target down to the search. */
function blameSearch(target: Evidenced<Reason>, search: Search): Evidenced<Reason> {
  const missed = target.status === 'failed' || (target.status !== 'passed' && !isWithin(search));
  return missed ? failed(whyMissed(search)) : target;
}

/** The confirming run's checks, with the search's own account of a missed target. */
export function searchChecks(checks: CellEvidence, search: Search): CellEvidence {
  return { ...checks, target: checks.target && blameSearch(checks.target, search) };
}

export function solvedCell(confirmed: CellResult, search: Search): SolvedCell {
  return { ...confirmed, ...warningsOf(confirmed, [search]), ...foundBy(search) };
}

export const stageOf = ({ cell }: Search): BettingStage => cell.activeBettingStages[0];

/**
 * Each stage must meet the target too. Settlement and the gates are judged on the whole cell.
 * @param tallyOf Gives the confirming run of a stage that was searched on a sample.
 */
export function stageSearchChecks(
  checks: CellEvidence,
  searches: readonly Search[],
  rounds: number,
  tallyOf: (search: Search) => CellTally,
): CellEvidence {
  const stageTarget = (search: Search): Evidenced<Reason> => {
    if (search.deals === 0) return isWithin(search) ? passed() : failed(whyMissed(search));
    const cell = answerOf(search);
    return blameSearch(sampledTargetCheck(cell, evidenceOf(cell, tallyOf(search), rounds)), search);
  };
  const byStage = searches.map((search): Evidenced<Reason> => {
    const [{ status, reasons }, stage] = [stageTarget(search), stageOf(search)];
    return { status, reasons: reasons.map((reason) => ({ code: 'at-stage', stage, reason })) };
  });
  // If a stage missed the target, that is the reason to give, and the whole cell's miss is left out.
  const whole = byStage.some(({ status }) => status === 'failed') ? [] : (checks.target ?? []);
  return { ...checks, target: worstOf(byStage.concat(whole)) };
}

export function solvedByStage(confirmed: CellResult, searches: readonly Search[]): SolvedCell {
  return {
    ...confirmed,
    ...warningsOf(confirmed, searches),
    searchedRtp: confirmed.exactRtp ?? confirmed.theoreticalRtp,
    dealsSearched: Math.max(0, ...searches.map(({ deals }) => deals)),
    withinTolerance: searches.length > 0 && searches.every(isWithin),
    stagesSearched: searches.map((search) => ({ stage: stageOf(search), ...foundBy(search) })),
  };
}
