import { expect, test } from 'vitest';
import { inWords } from '../../dist/hedgeem/reasons.js';
import { simulateHere } from '../support/simulation.js';

test.each([
  [{ rounding: 'ladder' }, ['off-target'], 'solve command'],
  [{ margin: '5%' }, ['off-target'], '--target'],
  [{ rounds: 10 }, ['too-few-rounds', 'more-rounds'], '--rounds'],
  [
    { strategy: 'random', tolerance: '0.001%' },
    ['crosses-edge', 'too-noisy', 'more-rounds'],
    '--rounds',
  ],
  [
    // 450p on a chance of 0.215497, which is itself sampled.
    { stages: 'ante', hands: 5, margin: '3%', target: '96.9737%', tolerance: '0.0005%' },
    ['crosses-edge', 'too-near-edge'],
    '--tolerance',
  ],
])('%j gives %j, and only the operator is told of %s', (keys, codes, advice) => {
  const [{ reasonCodes, reasons }] = simulateHere({ rounds: 5000, ...keys });
  expect(reasonCodes.map(({ code }) => code)).toEqual(codes);
  expect(reasons.join(' ')).toContain(advice);
  const stored = JSON.parse(JSON.stringify(reasonCodes));
  expect(stored.map((reason) => inWords(reason))).toEqual(reasons);
  for (const reason of stored) expect(inWords(reason, 'reader')).not.toMatch(/--|command|[^.]$/);
});

test('a warning carries the bet that it names', () => {
  const [cell] = simulateHere({ rounds: 5000, rounding: 'nearest:0.1', highestReturn: 'none' });
  expect(cell.warningCodes).toEqual([{ code: 'beatable', bet: cell.bestBetDealt }]);
});
