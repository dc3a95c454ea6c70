import { exactPercent, grouped } from '../../core/format.js';
import {
  type Blocks,
  column,
  figure,
  group,
  paragraph,
  prose,
  table,
} from '../../render/blocks.js';
import type { Battery, Family, JudgedTest } from './battery.js';

export const FAMILY_NAMES: Record<Family, [title: string, subject: string]> = {
  'card-by-position': ['Card by position', 'Each position’s 52 cards'],
  'serial-correlation': ['Serial correlation', 'Each position against itself in the next deal'],
  'position-correlation': ['Interplay correlation', 'Every two positions of a deal, against −1/51'],
  runs: ['Runs', 'Each position’s runs in either half of the deck'],
  overlaps: ['Overlaps', 'Cards that a deal shares with the one before'],
  'coupon-collector': ['Coupon collector', 'Deals needed to see all 52 cards'],
  duplicates: ['Duplicates', 'Pairs of deals that begin with the same cards'],
  'hand-categories': ['Hand categories', 'What the first hand makes'],
  neighbours: ['Neighbours', 'The card that follows each card'],
  'pairs-and-suits': ['Pairs and suits', 'Whether two cards in a row match'],
  'winning-seat': ['Winning seat', 'Which hand wins alone'],
  moves: ['Moves', 'Where each card was in the deal before'],
  staying: ['Staying', 'Cards that keep their position or their neighbour'],
  transitions: ['Transitions', 'Each position’s card, given the one it last held'],
  parity: ['Parity', 'Odd and even orders of the deck'],
  'card-counts': ['Card counts', 'Each card, rank and suit, over all dealt positions'],
};

const chance = (p: number): string => (p < 0.0001 ? '< 0.0001' : p.toFixed(4));

/** Such as `None of 122 tests on 1,000,000 deals rejects the dealer at 99%.` */
export function batteryFinding({ tests, deals, confidence }: Battery): string {
  const rejections = tests.filter(({ rejected }) => rejected).length;
  return (
    `${rejections || 'None'} of ${grouped(tests.length)} tests on ${grouped(deals)} deals ` +
    `${rejections > 1 ? 'reject' : 'rejects'} the dealer at ${exactPercent(confidence)}.`
  );
}

/** A row for each family of tests. A terminal has no room to say what each one counts. */
export function familiesTable(shuffle: Pick<Battery, 'tests'>, described: boolean): Blocks {
  const testsOf = (family: Family): JudgedTest[] =>
    shuffle.tests.filter((test) => test.family === family);
  const least = (key: 'p' | 'adjustedP') => (family: Family) =>
    chance(Math.min(...testsOf(family).map((test) => test[key])));
  return table<Family>(
    [
      column('Test', (family) => FAMILY_NAMES[family][0]),
      ...(described ? [prose<Family>('What is counted', (family) => FAMILY_NAMES[family][1])] : []),
      figure('Tests', (family) => grouped(testsOf(family).length)),
      figure('Least p', least('p')),
      figure('Adjusted p', least('adjustedP')),
      figure('Rejections', (family) => `${testsOf(family).filter((test) => test.rejected).length}`),
    ],
    [...new Set(shuffle.tests.map(({ family }) => family))],
  );
}

export function batteryView(shuffle: Battery): Blocks {
  const categories = table<Battery['categories'][number]>(
    [
      column('Seven-card hand', ({ category }) => category),
      figure('Dealt', ({ observed }) => grouped(observed)),
      figure('Expected', ({ expected }) => grouped(Math.round(expected))),
    ],
    shuffle.categories,
  );
  const level = 1 - shuffle.confidence;
  const method = paragraph(
    `${batteryFinding(shuffle)} They take the top ${shuffle.cardsPerDeal} cards of each deal, and ` +
      `are judged together by Holm’s method: a test rejects if its adjusted p is ${level.toFixed(2)} ` +
      `or less. So a fair dealer is rejected in at most ${exactPercent(level)} of samples.`,
  );
  return [group(method, familiesTable(shuffle, true)), group(categories)];
}
