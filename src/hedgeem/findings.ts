// Finds the reasons that several commands share, and makes a result's fields of them.
import { judgeInterval, targetOf, type Verdict } from '../stats/verdict.js';
import { inWords, isFault, type Reason, type Warning } from './reasons.js';
import type { HouseEdge } from './returns/house-edge.js';
import { isByStage } from './rules/by-stage.js';
import { type Cell, ruleOf } from './rules/cell.js';

/** @param interval Of an RTP that is sampled. */
export function targetReasons(
  cell: Cell,
  theoreticalRtp: number,
  houseEdge: HouseEdge,
  interval?: { low: number; high: number },
): Reason[] {
  const { low = theoreticalRtp, high = theoreticalRtp } = interval ?? {};
  const target = targetOf(cell);
  const verdict = judgeInterval({ low, high }, target);
  if (verdict === 'PASS') return [];
  if (verdict === 'INCONCLUSIVE') return [{ code: 'crosses-edge', low, high, target }];
  const pricedBy = cell.payTable ? 'pay-table' : isByStage(cell.houseMargin) && 'stage';
  const found = { code: 'off-target', theoreticalRtp, target, houseEdge } as const;
  return [{ ...found, ...(pricedBy && { pricedBy }), ...(!interval && { exact: true }) }];
}

export function whyNoBet(cell: Cell): Reason {
  const { activeBettingStages, maxStakePerHand } = cell;
  return activeBettingStages.every((stage) => ruleOf(cell, stage).stake > maxStakePerHand)
    ? { code: 'stake-over-limit', maxStakePerHand }
    : { code: 'no-hand-suits' };
}

/** What is only in doubt is no reason for a FAIL, so any fault sets the doubts aside. */
export function decisive(reasons: Reason[]): Reason[] {
  return reasons.some(isFault) ? reasons.filter(isFault) : reasons;
}

export interface Judgement {
  verdict: Verdict;
  /** Why the cell did not pass, in plain words. */
  reasons: string[];
  reasonCodes: Reason[];
  /** For an inconclusive cell, the rounds likely to settle it, if any number would. */
  roundsToSettle: number | null;
}

/** A cell passes when there is nothing to say against it. */
export function judgement(reasonCodes: Reason[]): Judgement {
  const unlessFaulty = reasonCodes.length > 0 ? 'INCONCLUSIVE' : 'PASS';
  return {
    verdict: reasonCodes.some(isFault) ? 'FAIL' : unlessFaulty,
    reasons: reasonCodes.map((reason) => inWords(reason)),
    reasonCodes,
    roundsToSettle: reasonCodes.find((reason) => reason.code === 'more-rounds')?.rounds ?? null,
  };
}

export interface Warnings {
  /** Such as that a player can get over 100%. They do not change the verdict. */
  warnings: string[];
  warningCodes: Warning[];
}

export function warningFields(warningCodes: Warning[]): Warnings {
  return { warnings: warningCodes.map((warning) => inWords(warning)), warningCodes };
}
