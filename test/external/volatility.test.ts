// Holds the intervals and ranges to what fresh rounds really do.
import { expect, it } from 'vitest';
import { memory } from '../../dist/hedgeem/player/bet-loop.js';
import { Player } from '../../dist/hedgeem/player/player.js';
import { dealsOf } from '../../dist/hedgeem/rules/deals.js';
import { cellResults } from '../../dist/hedgeem/simulate/from-tallies.js';
import { cellOf, talliesOf } from '../support/simulation.js';

/** From 10^8 rounds each of a separate program. */
const PLAYS = [
  [{}, { rtp: 0.9134, stdDev: 1.71, ahead: 0.2672, low: 0.839, high: 1.004, loses: 0.055 }],
  [
    { strategy: 'longshot' },
    { rtp: 0.8748, stdDev: 5.47, ahead: 0.0747, low: 0.642, high: 1.158, loses: 0.184 },
  ],
  [
    { maxWin: '£50' },
    { rtp: 0.8937, stdDev: 1.21, ahead: 0.2672, low: 0.833, high: 0.959, loses: 0.0045 },
  ],
  [
    { stake: '£50', maxWin: '£10000' },
    { rtp: 0.9104, stdDev: 1.48, ahead: 0.2672, low: 0.838, high: 0.992, loses: 0.038 },
  ],
];
const cells = PLAYS.map(([keys]) => cellOf({ rounding: 'ladder', ...keys }));

function run(seed, rounds) {
  const simulation = { seed, rounds, cells };
  return cellResults(simulation, talliesOf(simulation));
}

const results = run('test', 4e6);

it.each(PLAYS.map((play, at) => [...play, results[at]]))('%j gives %j', (_, known, cell) => {
  const within = (value, expected, error) => expect(Math.abs(value - expected)).toBeLessThan(error);
  const [{ low, high, houseLoses }] = cell.volatility.ranges;
  within(cell.theoreticalRtp, known.rtp, 2 * (cell.theoreticalHigh - cell.theoreticalRtp) + 0.001);
  within(cell.stdDev, known.stdDev, cell.stdDevHigh - cell.stdDevLow + 0.005);
  within(cell.aheadFrequency, known.ahead, 0.001);
  within(low, known.low, 0.03 * (known.high - known.low));
  within(high, known.high, 0.03 * (known.high - known.low));
  within(houseLoses, known.loses, 0.001 + 0.06 * known.loses);
});

it('each tail of the range for 1,000 rounds holds 4% to 6% of 20,000 fresh windows', () => {
  const deal = dealsOf('fresh', 4);
  const seats = cells.map((cell) => ({
    player: new Player(cell),
    staked: 0,
    paid: 0,
    played: 0,
    windows: [],
  }));
  for (let first = 0; first < 2e7; first += 4096) {
    const deals = deal({ first, count: 4096 });
    for (const seat of seats) {
      seat.player.play(deals);
      for (let at = 0; at < memory.rounds.length; at += 4) {
        seat.staked += memory.rounds[at];
        seat.paid += memory.rounds[at + 2];
        if (memory.rounds[at] === 0 || ++seat.played % 1000 > 0) continue;
        seat.windows.push(seat.paid / seat.staked);
        [seat.staked, seat.paid] = [0, 0];
      }
    }
  }
  seats.forEach(({ windows }, at) => {
    const [{ low, high }] = results[at].volatility.ranges;
    for (const isBeyond of [(rtp) => rtp < low, (rtp) => rtp > high]) {
      expect(Math.abs(windows.filter(isBeyond).length / windows.length - 0.05)).toBeLessThan(0.01);
    }
  });
});

it('over 100 seeds, the standard deviation’s 95% interval covers the true one about so often', () => {
  const runs = Array.from({ length: 100 }, (_, seed) => run(`seed ${seed}`, 200_000));
  const misses = PLAYS.map(
    ([, { stdDev }], at) =>
      runs.filter((each) => each[at].stdDevLow > stdDev || each[at].stdDevHigh < stdDev).length,
  );
  expect(Math.max(...misses)).toBeLessThanOrEqual(12);
  expect(misses.reduce((total, each) => total + each)).toBeGreaterThanOrEqual(4);
});
