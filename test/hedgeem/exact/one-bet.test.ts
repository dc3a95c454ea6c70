import { expect, it } from 'vitest';
import { oneBetAt } from '../../../dist/hedgeem/exact/one-bet.js';
import { exactTable } from '../../../dist/hedgeem/exact/tables.js';
import { theoryOf } from '../../../dist/hedgeem/exact/theory.js';
import { rulesOf } from '../../../dist/hedgeem/rules/stage-rules.js';
import { cellOf, sum } from '../../support/simulation.js';

it('gives the figures that a separate program counted for the ladder on the flop', () => {
  const { hitFrequency, stdDev, wins } = oneBetAt(cellOf({ rounding: 'ladder' }), 'POST-FLOP');
  expect([hitFrequency.toFixed(6), stdDev.toFixed(6)]).toEqual(['0.253634', '3.411596']);
  expect([wins[0].odds, Math.round(1 / wins[0].frequency)]).toEqual([700, 218_752]);
});

it.each([
  ['TURN', { rounding: 'none', stake: 7 }, false],
  ['POST-FLOP', { rounding: 'floor:0.1', maxOdds: 30 }, false],
  ['POST-FLOP', { rounding: 'floor:0.01' }, true],
  ['POST-FLOP', { rounding: 'none' }, true],
  ['PRE-FLOP', { hands: 2, rounding: 'none', stake: 25 }, true],
  ['PRE-FLOP', { hands: 2, rounding: 'ladder' }, false],
])('%s with %j is what the table gives row by row', (stage, keys, isBanded) => {
  const cell = cellOf({ stages: stage, ...keys });
  const rules = rulesOf(cell, stage);
  const { counts, occurrences, boards } = exactTable({ hands: cell.hands, stage });
  const rows = counts
    .map((count, at) => ({
      odds: rules.odds(count),
      pays: rules.payout(count, cell.stake) / cell.stake,
      dealt: Number(occurrences[at]),
      won: (Number(occurrences[at]) * count) / boards,
    }))
    .filter(({ odds }) => odds > 0);
  const bets = sum(rows.map(({ dealt }) => dealt));
  const mean = (some, power) => sum(some.map(({ won, pays }) => won * pays ** power)) / bets;

  const { hitFrequency, stdDev, wins } = oneBetAt(cell, stage);
  expect(hitFrequency).toBeCloseTo(mean(rows, 0), 12);
  expect(stdDev).toBeCloseTo(Math.sqrt(mean(rows, 2) - mean(rows, 1) ** 2), 10);
  expect(sum(wins.map(({ rtpShare }) => rtpShare))).toBeCloseTo(
    theoryOf(cell).exact.rtp.toNumber(),
    12,
  );
  expect(wins.every(({ band }) => Boolean(band) === isBanded)).toBe(true);
  for (const { odds, band = { from: odds, to: odds }, frequency, rtpShare } of wins) {
    const within = rows.filter((row) => row.odds >= band.from && row.odds <= band.to);
    expect([frequency, rtpShare]).toEqual(
      [0, 1].map((power) => expect.closeTo(mean(within, power), 12)),
    );
  }
});

it('at ANTE-BET it has the counted chance, and past four hands nothing', () => {
  const cell = cellOf({ stages: 'ante', rounding: 'ladder' });
  const [win] = oneBetAt(cell, 'ANTE-BET').wins;
  expect(win.frequency * 3.6).toBeCloseTo(theoryOf(cell).exact.rtp.toNumber(), 14);
  expect(oneBetAt(cellOf({ hands: 5 }), 'POST-FLOP')).toBeNull();
});
