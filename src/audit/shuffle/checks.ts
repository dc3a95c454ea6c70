// What `shuffle` claims, and what the battery says of each check.
import { counted, exactPercent, grouped } from '../../core/format.js';
import { listOf } from '../../core/text.js';
import { dealSize } from '../../poker/cards/evaluator.js';
import { claim, type Evidenced, failed, passed, skipped, unchecked } from '../../stats/checks.js';
import { type Family, NEED_RANKS_AND_SUITS } from './battery.js';
import type { DealsTested } from './deal-tests.js';
import { batteryFinding, FAMILY_NAMES } from './view.js';

export const SHUFFLE_CLAIM = claim({
  says: 'these deals are such as a fair shuffle gives',
  needs: {
    'distinct-cards': 'no deal has a card twice',
    randomness: 'no test of the cards and their order rejects the deals',
    'ranks-and-suits': 'nor does a test of the poker hands that they make',
  },
});

/** To two digits, rounded by `round`. */
function roughly(count: number, round: (value: number) => number): string {
  const unit = 10 ** Math.max(0, String(Math.floor(count)).length - 2);
  return grouped(round(count / unit) * unit);
}

const namesOf = (families: readonly Family[]): string =>
  listOf(
    [...new Set(families)].map((family) => FAMILY_NAMES[family][0].toLowerCase()),
    'and',
  );

export function ofDistinctCards(faulty: number, deals: number): Evidenced {
  if (faulty === 0) return passed('No deal has a card twice.');
  const have = faulty === 1 ? 'has' : 'have';
  return failed(`${grouped(faulty)} of ${counted(deals, 'deal')} ${have} a card twice.`);
}

/** @param isOwn Whether a family of tests counts towards this check. */
export function ofBattery(
  tested: DealsTested,
  isOwn: (family: Family) => boolean = () => true,
): Evidenced {
  const { deals, dealsNeeded, estimatedPool, confidence } = tested;
  const rejections = tested.tests.filter(({ rejected }) => rejected).map(({ family }) => family);
  if (rejections.some(isOwn)) {
    return failed(
      batteryFinding(tested),
      `The faults are in ${namesOf(rejections)}.`,
      estimatedPool === null
        ? `A fair dealer fails on about ${exactPercent(1 - confidence)} of files.`
        : `Deals repeat as if drawn from a pool, or from seeds, of about ${roughly(estimatedPool, Math.round)}.`,
    );
  }
  if (deals >= dealsNeeded) return tested.rejected ? passed() : passed(batteryFinding(tested));
  return unchecked(
    `${counted(deals, 'deal is', 'deals are')} too few to test the cards. A pass needs ${grouped(dealsNeeded)}.`,
  );
}

/** @param hands The game's, if it is known. */
export function ofRandomness(tested: DealsTested, hands?: number): Evidenced {
  const found = ofBattery(tested, (family) => !NEED_RANKS_AND_SUITS.includes(family));
  if (found.status !== 'passed') return found;
  if (hands !== undefined && tested.cardsPerDeal < dealSize(hands)) {
    return unchecked(
      `Each deal has ${tested.cardsPerDeal} cards, but a round of ${hands} hands takes ${dealSize(hands)}.`,
    );
  }
  const pool = roughly(tested.detectablePool, Math.floor);
  return passed(
    ...found.reasons,
    `Draws from up to ${pool} stored deals or seeds would have shown as repeats.`,
  );
}

export function ofRanksAndSuits(tested: DealsTested, isNumbered: boolean): Evidenced {
  if (!isNumbered) return ofBattery(tested, (family) => NEED_RANKS_AND_SUITS.includes(family));
  return skipped(
    `Numbers do not say which card is which, so these tests were not run: ${NEED_RANKS_AND_SUITS.map((family) => namesOf([family])).join(', ')}.`,
    'Give the order with --card-order.',
  );
}
