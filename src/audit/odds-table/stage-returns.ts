import { expectedPayout } from '../../hedgeem/rules/payout.js';
import { STAGES, type Stage } from '../../hedgeem/rules/stages.js';

export interface StageReturn {
  stage: Stage;
  openBets: number;
  /** What the same stake on every open bet returns, before payouts are rounded to a penny. */
  rtp: number;
  minRtp: number;
  maxRtp: number;
}

/** The true RTP of the prices on offer, stage by stage. */
export class StageReturns {
  private readonly byStage = new Map<Stage, Omit<StageReturn, 'stage' | 'rtp'> & { sum: number }>();

  /** Gives the RTP of an open bet whose hand wins or ties `count` of `boards`. */
  add(stage: Stage, odds: number, count: number, boards: number): number {
    const rtp = expectedPayout(count, boards, odds);
    let totals = this.byStage.get(stage);
    if (!totals) {
      totals = { openBets: 0, sum: 0, minRtp: rtp, maxRtp: rtp };
      this.byStage.set(stage, totals);
    }
    totals.openBets++;
    totals.sum += rtp;
    totals.minRtp = Math.min(totals.minRtp, rtp);
    totals.maxRtp = Math.max(totals.maxRtp, rtp);
    return rtp;
  }

  results(): StageReturn[] {
    return STAGES.flatMap((stage) => {
      const totals = this.byStage.get(stage);
      if (!totals) return [];
      const { openBets, sum, minRtp, maxRtp } = totals;
      return [{ stage, openBets, rtp: sum / openBets, minRtp, maxRtp }];
    });
  }
}
