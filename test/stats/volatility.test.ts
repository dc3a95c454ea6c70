import { expect, it } from 'vitest';
import { stdDevInterval, volatilityOf } from '../../dist/stats/volatility.js';

/** So many bets of 1 at one price, of which so many won. */
function sampleOf(odds, rounds, wins) {
  const bins = [
    { rounds: wins, staked: wins, paid: wins * odds },
    { rounds: rounds - wins, staked: rounds - wins, paid: 0 },
  ].filter((bin) => bin.rounds > 0);
  return { bins, stdDev: odds * Math.sqrt((wins / rounds) * (1 - wins / rounds)), topPayout: odds };
}

/** The binomial chance of each number of wins, up to `most`. */
function chancesOfWins(rounds, chance, most) {
  const chances = [(1 - chance) ** rounds];
  for (let wins = 1; wins <= most; wins++) {
    chances.push((chances.at(-1) * (rounds - wins + 1) * chance) / (wins * (1 - chance)));
  }
  return chances;
}

const exactly = (value) => ({ value, standardError: 0 });

it.each([
  [700, 1 / 820],
  [90, 0.01],
  [3.6, 0.25],
])('the range for bets at %d is the binomial one, though the run was lucky', (odds, chance) => {
  const sample = sampleOf(odds, 1e7, Math.round(1.02e7 * chance));
  const [{ low, high, houseLoses }] = volatilityOf(sample, exactly(odds * chance)).ranges;
  let total = 0;
  const atMost = chancesOfWins(1000, chance, 500).map((each) => (total += each));
  for (const [rtp, tail] of [
    [low, 0.05],
    [high, 0.95],
  ]) {
    const wins = atMost.findIndex((each) => each >= tail);
    expect(Math.abs((1000 * rtp) / odds - wins)).toBeLessThan(0.55);
  }
  expect(houseLoses).toBeCloseTo(1 - atMost[Math.floor(1000 / odds)], 2);
});

it('over ten million rounds it is the normal range', () => {
  const sample = sampleOf(3.6, 1e7, 2.5e6);
  const { low, high, houseLoses } = volatilityOf(sample, exactly(0.9)).ranges.at(-1);
  const reach = (1.644854 * sample.stdDev) / Math.sqrt(1e7);
  expect([low, high, houseLoses]).toEqual([
    expect.closeTo(0.9 - reach, 5),
    expect.closeTo(0.9 + reach, 5),
    0,
  ]);
});

it('gives no range that the run is too short for', () => {
  const given = (sample, standardError) =>
    volatilityOf(sample, { value: 0.9, standardError }).ranges.filter(({ low }) => low !== null)
      .length;
  expect(given(sampleOf(90, 2000, 20), 0)).toBe(0);
  expect(given(sampleOf(90, 2000, 0), 0)).toBe(0);
  expect(given(sampleOf(90, 1e6, 1e4), 0)).toBe(5);
  // A tenth of the range's own deviation is 0.009 after 10,000 rounds, and 0.003 after 100,000.
  expect(given(sampleOf(90, 1e6, 1e4), 0.005)).toBe(2);
});

it('the standard deviation’s interval covers as often as it claims, even if few wins are due', () => {
  const [odds, chance] = [700, 1 / 820];
  const truth = odds * Math.sqrt(chance * (1 - chance));
  for (const rounds of [1000, 5000, 20_000, 200_000]) {
    const covering = chancesOfWins(rounds, chance, 400).filter((_, wins) => {
      const { low, high } = stdDevInterval(sampleOf(odds, rounds, wins), 0.95);
      return low <= truth && truth <= high;
    });
    const coverage = covering.reduce((total, each) => total + each);
    expect(Math.abs(coverage - 0.955)).toBeLessThan(0.025);
  }
});
