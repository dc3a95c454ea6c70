// What `shuffle` claims, and what the battery says of each check.
import { counted, exactPercent, grouped } from '../../core/format.js';
import { claim, type Evidenced, failed, passed, unchecked } from '../../stats/checks.js';
import type { DealsTested } from './deal-tests.js';
import { batteryFinding } from './view.js';

export const SHUFFLE_CLAIM = claim({
  says: 'these deals are such as a fair shuffle gives',
  needs: {
    randomness: 'no test of the battery rejects them, and there are enough for each to be able to',
  },
});

/** To two digits, rounded by `round`. */
function roughly(count: number, round: (value: number) => number): string {
  const unit = 10 ** Math.max(0, String(count).length - 2);
  return grouped(round(count / unit) * unit);
}

export function ofRandomness(tested: DealsTested): Evidenced {
  const { deals, dealsNeeded, estimatedPool, detectablePool, confidence } = tested;
  if (tested.rejected) {
    return failed(
      batteryFinding(tested),
      estimatedPool === null
        ? `A fair dealer fails on about ${exactPercent(1 - confidence)} of files.`
        : `Deals repeat as if drawn from a pool, or from seeds, of about ${roughly(estimatedPool, Math.round)}.`,
    );
  }
  if (deals < dealsNeeded) {
    return unchecked(
      `No test rejects, but ${counted(deals, 'deal is', 'deals are')} too few. A pass needs ${grouped(dealsNeeded)}.`,
    );
  }
  return passed(
    batteryFinding(tested),
    `Draws from up to ${roughly(detectablePool, Math.floor)} stored deals or seeds would have shown as repeats.`,
  );
}
