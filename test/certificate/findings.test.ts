import { describe, expect, it } from 'vitest';
import { checksOfFigures } from '../../dist/certificate/cell-checks.js';
import { findingsOf } from '../../dist/certificate/findings.js';
import { measureCells, playInParts } from '../../dist/certificate/measurements.js';
import { NOTHING_STATED, PASSING, playHere } from '../support/certificates.js';
import { simulateHere, simulationOf } from '../support/simulation.js';

const LADDER = { rounding: 'ladder', rounds: 20_000, seed: 'findings' };
const PATIENT = { minValue: '96.9%' };

const measured = (keys) => measureCells(simulationOf(keys), playHere);

const dealer = (rejected) => ({ rejected, tests: [{ rejected }], deals: 1, confidence: 0.99 });
const findingsWith = (figures) =>
  findingsOf({ shuffle: dealer(false), ...figures }, NOTHING_STATED);

/** The cells that would be played, and figures that name the cell that they came from. */
async function planned(keys) {
  let played;
  const figures = await measureCells(simulationOf(keys), async ({ cells }) => {
    played = cells;
    return cells.map((cell) => ({ ...cell, theoreticalRtp: `${cell.hands} ${cell.strategy}` }));
  });
  return { played, ...figures };
}

describe('the compared strategies', () => {
  it('are played once for cells that differ only in strategy', async () => {
    const sweep = { hands: [2, 3], strategy: ['longshot', 'random'] };
    const { played, cells, strategies, games } = await planned({ sweep });
    expect(played).toHaveLength(10);
    expect(strategies).toHaveLength(12);
    for (const { cell, strategy, theoreticalRtp } of strategies) {
      expect(theoreticalRtp).toBe(`${cells[cell - 1].hands} ${strategy}`);
    }
    expect(games.map(({ theoreticalRtp, cells }) => [theoreticalRtp, cells])).toEqual([
      ['2 all-hands', [1, 2]],
      ['3 all-hands', [3, 4]],
    ]);
  });

  it('bet a permitted stake', async () => {
    const { played } = await planned({ strategy: { stake: 7 } });
    expect(played.slice(1).map(({ stake }) => stake)).toEqual([7, 7, 7, 7]);
  });

  it('fail the certificate if one is paid what its prices do not explain', async () => {
    const figures = await measured(PASSING);
    const verdictIf = (agrees) =>
      findingsWith({ ...figures, strategies: [{ strategy: 'random', agrees }] }).verdict;
    expect([true, null, false].map(verdictIf)).toEqual(['PASS', 'PASS', 'FAIL']);
  });
});

it('a rejected dealer leaves a passing game inconclusive', async () => {
  const { verdict, checks } = findingsWith({ ...(await measured(PASSING)), shuffle: dealer(true) });
  expect(verdict).toBe('INCONCLUSIVE');
  expect(checks.find(({ status }) => status === 'unchecked').name).toBe('sample');
});

it('a bet over 100% fails it, and where that limit is lifted the check is named as skipped', async () => {
  const keys = { ...PASSING, rounding: 'nearest:0.5', tolerance: '30%', rounds: 40_000 };
  const highest = async (more) => {
    const { verdict, checks } = findingsWith(await measured({ ...keys, ...more }));
    return [verdict, checks.find(({ name }) => name === 'highest-return').status];
  };
  expect(await highest()).toEqual(['FAIL', 'failed']);
  expect(await highest({ highestReturn: 'none' })).toEqual(['PASS', 'skipped']);
});

it("the checks worked out from a cell's figures are those of its run", async () => {
  const sweep = { hands: [2, 5], strategy: ['all-hands', 'longshot'], stake: [100, 5000, 6000] };
  const keys = { ...LADDER, rounds: 400, stages: 'ANTE-BET+TURN', lowestReturn: '60%', sweep };
  for (const cell of simulateHere(keys)) {
    const again = checksOfFigures(cell);
    expect(cell.checks.map(({ name }) => again[name].status)).toEqual(
      cell.checks.map(({ status }) => status),
    );
  }
});

it('a checkpoint that lacks the cells of the games gives the same figures', async () => {
  const simulation = simulationOf({ ...LADDER, rounds: 2000, strategy: 'favourite' });
  const saved = ({ cells, ...run }) => {
    const strategies = cells.map(({ strategy }) => strategy);
    expect(strategies).toEqual(['favourite', 'best-value', 'worst-value', 'random']);
    return playHere({ ...run, cells });
  };
  expect(await measureCells(simulation, playInParts(saved, 4, playHere))).toEqual(
    await measureCells(simulation, playHere),
  );
});

describe("the game's RTP", () => {
  it('is that of backing every open hand, and fails a target that only a strategy meets', async () => {
    const figures = await measured({ ...LADDER, targetRtp: '97%', strategy: PATIENT });
    expect(figures.cells[0].theoreticalRtp).toBeCloseTo(0.9696, 3);
    expect(figures.games[0].theoreticalRtp).toBeCloseTo(0.91335, 2);

    const { verdict, checks, playerStatement } = findingsWith(figures);
    expect(checks[0].details.join()).toMatch(/The game’s RTP, against .* is 91\.\d+%, below/);
    expect(verdict).toBe('FAIL');
    expect(playerStatement).toMatch(/^The theoretical return .* of this game is 91\.\d\d%/);
  });

  it('keeps a target of its own, where a cell states one', async () => {
    const cells = [{ strategy: PATIENT, targetRtp: '97%' }, { targetRtp: '91.3%' }];
    const { games } = await planned({ houseMargin: '3%', cells });
    expect(games).toMatchObject([{ cell: 2, cells: [1, 2], targetRtp: 0.913 }]);
  });

  it.each([5000, 100_000])(
    'counts every stage, though one stake of %ip fills the limit',
    async (stake) => {
      const keys = { ...LADDER, activeBettingStages: 'ANTE-BET+POST-FLOP' };
      const { cells, games } = await measured({ ...keys, stake, maxStakePerHand: stake });
      expect(cells[0].stages[1].bets).toBe(0);
      expect(games[0].theoreticalRtp).toBeCloseTo(simulateHere(keys)[0].theoreticalRtp, 9);
      expect(games[0].maxStakePerHand).toBe(stake);
    },
  );

  it('is at the least stake, where the plain stake is over the limit', async () => {
    const { games } = await planned({ strategy: { stake: 10 }, maxStakePerHand: 50 });
    expect(games[0].stake).toBe(10);
  });
});
