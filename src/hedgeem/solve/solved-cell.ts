import { targetOf } from '../../stats/verdict.js';
import { decisive, judgement, type Warnings, warningFields } from '../findings.js';
import { isFault, type Reason, type Warning } from '../reasons.js';
import type { BettingStage } from '../rules/stages.js';
import type { CellResult } from '../simulate/cell-result.js';
import { sampleReasons } from '../simulate/judgement.js';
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

/** These are faults in the game, not the search, so they keep the simulator's reasons. */
const FAULTS_OF_PLAY: readonly Reason['code'][] = ['disagreement', 'unlike-exact'];

/** Puts a miss of the target down to the search. */
function blameSearch(reasons: Reason[], search: Search): Reason[] {
  const codes = reasons.map(({ code }) => code);
  const missed = codes.includes('off-target') || (codes.length > 0 && !isWithin(search));
  if (!missed || FAULTS_OF_PLAY.some((code) => codes.includes(code))) return reasons;
  return [whyMissed(search), ...reasons.filter(({ code }) => code === 'outside-gate')];
}

export function solvedCell(confirmed: CellResult, search: Search): SolvedCell {
  return {
    ...confirmed,
    ...judgement(blameSearch(confirmed.reasonCodes, search)),
    ...warningsOf(confirmed, [search]),
    ...foundBy(search),
  };
}

export const stageOf = ({ cell }: Search): BettingStage => cell.activeBettingStages[0];

/** @param tallyOf Gives the confirming run of a stage that was searched on a sample. */
export function solvedByStage(
  confirmed: CellResult,
  searches: readonly Search[],
  tallyOf: (search: Search) => CellTally,
): SolvedCell {
  // A stage answers only for its RTP. Settlement and the gates are judged on the whole cell.
  const byStage = searches.map((search) => {
    if (search.deals === 0) return isWithin(search) ? [] : [whyMissed(search)];
    const cell = answerOf(search);
    const evidence = evidenceOf(cell, tallyOf(search), confirmed.rounds);
    return blameSearch(sampleReasons(cell, evidence), search);
  });
  const ofStages = byStage.flatMap((reasons, at) =>
    reasons.map((reason): Reason => ({ code: 'at-stage', stage: stageOf(searches[at]), reason })),
  );
  // A stage that missed is why the whole did.
  const ofWhole = confirmed.reasonCodes.filter(
    ({ code }) => code !== 'off-target' || !ofStages.some(isFault),
  );
  const unsettled = [confirmed.reasonCodes, ...byStage].filter((reasons) => reasons.length > 0);
  const rounds = Math.max(...unsettled.map((each) => judgement(each).roundsToSettle ?? Infinity));
  return {
    ...confirmed,
    ...judgement(decisive([...ofStages, ...ofWhole])),
    roundsToSettle: Number.isFinite(rounds) ? rounds : null,
    ...warningsOf(confirmed, searches),
    searchedRtp: confirmed.exactRtp ?? confirmed.theoreticalRtp,
    dealsSearched: Math.max(0, ...searches.map(({ deals }) => deals)),
    withinTolerance: searches.length > 0 && searches.every(isWithin),
    stagesSearched: searches.map((search) => ({ stage: stageOf(search), ...foundBy(search) })),
  };
}
