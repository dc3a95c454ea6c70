import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { judgeRules, oddsToShow } from '../../dist/certificate/jurisdictions/judge.js';
import {
  packagedProfileNames,
  profileDocument,
  readProfiles,
} from '../../dist/certificate/jurisdictions/profile.js';
import { measureCells } from '../../dist/certificate/measurements.js';
import { betRangeOf, playerStatement } from '../../dist/certificate/player-statement.js';
import { betBounds } from '../../dist/hedgeem/returns/extremes.js';
import { parseCards } from '../../dist/poker/cards/notation.js';
import { countEveryBoard, winnersByTheRules } from '../support/brute-force.js';
import { playHere } from '../support/certificates.js';
import { scratch } from '../support/cli.js';
import { cellOf, simulationOf } from '../support/simulation.js';

const readOwn = (text) => readProfiles([join(scratch({ 'own.yaml': text }), 'own.yaml')])[0];

describe('profiles', () => {
  it('ship with their minimum, basis and mark', () => {
    const shipped = readProfiles(packagedProfileNames()).flatMap(({ name, rules }) =>
      rules.map(({ minimum, oneIn, basis, seen }) => [name, oneIn ?? minimum, basis, seen]),
    );
    expect(shipped).toEqual([
      ['gli-19', 0.75, 'best-value', 'second hand'],
      ['gli-19', 1e8, 'top-award-or-shown', 'second hand'],
      ['italy', 0.9, 'average', 'read'],
      ['malta', 0.85, 'average', 'second hand'],
      ['nevada', 0.75, 'each-wager', 'second hand'],
      ['new-jersey', 0.83, 'best-value', 'read'],
      ['new-jersey', 1e8, 'top-award', 'read'],
      ['uk', null, 'disclosure', 'second hand'],
    ]);
  });

  it('are named in any letter case, and count once', () => {
    const names = readProfiles(['GLI19, New_Jersey', 'gli-19']).map(({ name }) => name);
    expect(names).toEqual(['gli-19', 'new-jersey']);
    expect(() => readProfiles(['nevda'])).toThrow(/--jurisdiction.*Did you mean nevada/);
  });

  it('have a limit on their rules in all', () => {
    const rules = new Array(31).fill({ basis: 'disclosure', source: 'A' });
    const folder = scratch({
      'a.json': JSON.stringify({ rules }),
      'b.json': JSON.stringify({ rules }),
    });
    expect(() => readProfiles(['a.json', 'b.json'].map((name) => join(folder, name)))).toThrow(
      /62 rules/,
    );
  });

  it("may be the user's own, and read back from the certificate's copy", () => {
    const own = readOwn(
      '\ufeffRules:\r\n- Basis: Each wager\r\n  minimum: 87,5 %\r\n  source: § 4\r\n',
    );
    const rule = { basis: 'each-wager', minimum: 0.875, source: '§ 4', seen: null, note: null };
    expect(own).toEqual({ name: 'own', title: 'own', packaged: false, rules: [rule] });
    expect(readOwn(JSON.stringify(profileDocument(own)))).toEqual(own);
  });

  it.each([
    ['', /own.yaml: a profile needs/],
    ['formatVersion: 2\nlaws: []', /formatVersion 2.*Upgrade/],
    ['rules:\n- {basis: average, source: A}', /own.yaml:2: .*"minimum"/],
    ['rules:\n- {basis: average, minimum: 85%}', /own.yaml:2: .*"source"/],
    ['rules:\n- {basis: averge}', /own.yaml:2: basis: .*Did you mean average/],
    ['rules:\n- {minimun: 85%}', /Did you mean minimum/],
    ['rules:\n- {basis: disclosure, minimum: 85%}', /has no "minimum"/],
    ['rules:\n- {basis: top-award, source: A}', /needs a "oneIn"/],
  ])('refuse %j', (text, message) => {
    expect(() => readOwn(text)).toThrow(message);
  });
});

describe('4 hands, POST-FLOP, 3% on the ladder', () => {
  const ladder = (keys) =>
    measureCells(
      simulationOf({ rounding: 'ladder', rounds: 5000, seed: 'rules', ...keys }),
      playHere,
    );

  it('fails gli-19 and new-jersey under a cap of 1.2, though one wager returns 96%', async () => {
    const own = readOwn('rules: [{ basis: best-wager, minimum: 96%, source: A }]');
    const profiles = [...readProfiles(['gli-19,new-jersey']), own];
    const rulings = judgeRules(profiles, await ladder({ maxOdds: 1.2 }));
    expect(rulings.map(({ verdict }) => verdict)).toEqual(['FAIL', 'PASS', 'FAIL', 'PASS', 'PASS']);
  });

  it("discloses the game's RTP, whatever the strategy, under a rule that cannot fail", async () => {
    const [uk] = judgeRules(readProfiles(['uk']), await ladder({ strategy: 'best-value' }));
    expect(uk.canFail).toBe(false);
    expect(uk.cells[0].rtp).toBeCloseTo(0.91335, 2);
  });

  it('passes gli-19, and fails nevada on a wager that brute force confirms', async () => {
    const measured = await ladder();
    const [gli, , nevada] = judgeRules(readProfiles(['gli-19,nevada']), measured);
    expect([gli.verdict, nevada.verdict]).toEqual(['PASS', 'FAIL']);
    const { bet, reason } = nevada.cells[0];
    const spot = { hands: bet.hands.map(parseCards), board: parseCards(bet.board) };
    const { wins, ties } = countEveryBoard(spot, winnersByTheRules);
    const boards = wins[bet.handIndex] + ties[bet.handIndex];
    expect(((boards / 820) * bet.odds).toFixed(4)).toBe('0.4878');
    for (const text of ['48.78%', bet.board, ...bet.hands]) expect(reason).toContain(text);
  });
});

it('a rule on each wager is judged over every deal, though the run dealt one', async () => {
  const profile = (minimum) => ({ name: 'own', rules: [{ basis: 'each-wager', minimum }] });
  const keys = { hands: 2, stages: 'POST-FLOP', rounding: 'ladder', rounds: 1 };
  const measured = await measureCells(simulationOf(keys), playHere);
  const { rtp } = measured.cells[0].worstBet;
  expect(measured.cells[0].worstBetDealt.rtp).toBeGreaterThan(rtp + 0.01);
  const rulings = judgeRules([profile(rtp), profile(rtp + 1e-9)], measured);
  expect(rulings.map(({ verdict }) => verdict)).toEqual(['PASS', 'FAIL']);
});

it('a bound that no cards reach fails no rule, and is not told to players', async () => {
  // No hand wins all but a few of its boards before the flop, nor almost none of them.
  const keys = { hands: 2, stages: 'PRE-FLOP', maxOdds: 25, rounds: 1 };
  const measured = await measureCells(simulationOf(keys), playHere);
  expect(betBounds(measured.cells[0]).worstBet.rtp).toBeLessThan(0.01);
  expect(judgeRules(readProfiles(['nevada']), measured)[0].verdict).toBe('PASS');
  expect(betRangeOf(measured.cells).low).toBeGreaterThan(0.95);
});

it('a strategy with an exact RTP is judged by it', async () => {
  const keys = { hands: 2, stages: 'ANTE-BET', rounds: 1 };
  const measured = await measureCells(simulationOf(keys), playHere);
  // The chance over every deal, at 97% of the fair price: 186p for 100p.
  const rtp = (361813908277 / 695345250600) * 1.86;
  const rules = [rtp - 1e-9, rtp + 1e-9].map((minimum) => ({ basis: 'average', minimum }));
  const rulings = judgeRules([{ name: 'own', rules }], measured);
  expect(rulings.map(({ verdict }) => verdict)).toEqual(['PASS', 'FAIL']);
});

it('a stake that fills the limit on a hand hides no stage from a rule', async () => {
  const rulingAt = async (stake) => {
    const keys = { hands: 2, activeBettingStages: 'all', maxOdds: 2.5, rounds: 4000, stake };
    const measured = await measureCells(simulationOf(keys), playHere);
    const [{ cells }] = judgeRules(readProfiles(['malta']), measured);
    return { ...cells[0], withinLimit: measured.strategies[2].theoreticalRtp };
  };
  const [small, filling] = [await rulingAt(1250), await rulingAt(5000)];
  expect(filling.withinLimit).toBeGreaterThan(0.9);
  expect([small.verdict, filling.verdict]).toEqual(['FAIL', 'FAIL']);
  expect(filling.rtp).toBeCloseTo(small.rtp, 3);
});

it('no rule is met by bets that the limit on a hand forbids', async () => {
  const keys = { hands: 2, activeBettingStages: 'all', maxOdds: 1.2, rounds: 2000, stake: 5000 };
  const measured = await measureCells(simulationOf(keys), playHere);
  expect(measured.strategies[0].limitLifted.theoreticalLow).toBeGreaterThan(0.75);
  expect(judgeRules(readProfiles(['gli-19']), measured)[0].verdict).toBe('FAIL');
});

describe('the odds of the top award', () => {
  const rulingsOn = async (keys, profiles = readProfiles(['gli-19,new-jersey'])) => {
    const measured = await measureCells(simulationOf({ rounds: 1, ...keys }), playHere);
    const rulings = judgeRules(profiles, measured).filter(({ minimum }) => minimum === null);
    const line = playerStatement(measured.games, measured.cells, oddsToShow(rulings));
    return { rulings, verdicts: rulings.map(({ verdict }) => verdict), line, measured };
  };

  it('pass where it is common, and are then no part of the line for players', async () => {
    const { rulings, verdicts, line } = await rulingsOn({ rounding: 'ladder' });
    expect(verdicts).toEqual(['PASS', 'PASS']);
    expect(rulings[0].cells[0].reason).toBe(
      'The top price, 700, wins once in about 56,500 rounds.',
    );
    expect(line).not.toContain('top price');
  });

  it('go to players under gli-19 where it is rare, and under new-jersey need a cap that does settle it', async () => {
    const keys = { hands: 3, stages: 'PRE-FLOP+TURN' };
    const limited = (basis) => ({ name: basis, rules: [{ basis, minimum: null, oneIn: 1e6 }] });
    const profiles = ['top-award-or-shown', 'top-award'].map(limited);
    const { rulings, verdicts, line } = await rulingsOn(keys, profiles);
    expect([...verdicts, rulings[0].canFail]).toEqual(['PASS', 'INCONCLUSIVE', false]);
    expect(line).toMatch(/The top price, [\d,.]+, wins once in about [\d,]{9,} rounds.$/);
    const cap = Number(
      /maxOdds\) at ([\d,]+)/.exec(rulings[1].cells[0].reason)[1].replace(',', ''),
    );
    const under = async (maxOdds) => (await rulingsOn({ ...keys, maxOdds }, profiles)).verdicts[1];
    expect([await under(cap), await under(1.2 * cap)]).toEqual(['PASS', 'INCONCLUSIVE']);
  });

  it('are not hidden by a cap on wins', async () => {
    const { verdicts } = await rulingsOn({ stages: 'PRE-FLOP', maxWin: 1000 });
    expect(verdicts[1]).toBe('INCONCLUSIVE');
  });

  it('for five hands, pass only if the run met the longest price', async () => {
    const verdictsAt = async (stages) =>
      (await rulingsOn({ hands: 5, stages, rounds: 300, seed: 'top' })).verdicts;
    expect(await verdictsAt('TURN')).toEqual(['PASS', 'PASS']);
    expect(await verdictsAt('PRE-FLOP')).toEqual(['INCONCLUSIVE', 'INCONCLUSIVE']);
  });
});

it('no wager is shown to meet a minimum while winners share a cap', async () => {
  const verdictUnder = async (maxWin) => {
    const keys = { hands: 2, stages: 'TURN', maxStakePerHand: 100, maxWin, rounds: 1 };
    return judgeRules(readProfiles(['nevada']), await measureCells(simulationOf(keys), playHere))[0]
      .verdict;
  };
  // One bet pays at most 100p × 0.97 × 44.
  expect(await verdictUnder(100_000)).toBe('PASS');
  expect(await verdictUnder(2000)).not.toBe('PASS');
});

it.each([
  ['gli-19', 0.8, 'PASS'],
  ['gli-19', 0.7, 'INCONCLUSIVE'],
  ['malta', 0.9, 'PASS'],
  ['malta', 0.8, 'FAIL'],
  ['malta', null, 'INCONCLUSIVE'],
  ['nevada', 0.97, 'INCONCLUSIVE'],
])('%s, which fair deals pass, on a pool that returns %s, is %s', async (name, rtp, verdict) => {
  const measured = await measureCells(
    simulationOf({ hands: 2, stages: 'TURN', rounds: 2000, seed: 'pool' }),
    playHere,
  );
  const verdictOn = (pool) => judgeRules(readProfiles([name]), measured, pool)[0].verdict;
  expect([verdictOn(null), verdictOn({ rtp })]).toEqual(['PASS', verdict]);
});

describe('a minimum of 75%', () => {
  const bet = (rtp) => ({ rtp, stage: 'ANTE-BET', stake: 100, odds: 2, count: 1, boards: 2 });
  const verdictOn = (basis, cell, figures) => {
    const profile = { name: 'test', rules: [{ basis, minimum: 0.75 }] };
    const cells = [{ cell: 1, ...cellOf({}), tables: [], ...cell }];
    return judgeRules([profile], { cells, strategies: [{ cell: 1, ...figures }] })[0].verdict;
  };

  it.each([
    [0.75, 0.8, 'PASS'],
    [0.7, 0.75, 'INCONCLUSIVE'],
    [0.7, 0.7499, 'FAIL'],
    [null, null, 'INCONCLUSIVE'],
  ])('on each wager, with a bound of %s and %s dealt, is %s', (bound, dealt, verdict) => {
    const cell = { minBetRtp: bound, worstBetDealt: dealt && bet(dealt) };
    expect(verdictOn('each-wager', cell)).toBe(verdict);
  });

  it.each([
    [0.8, 0.75, 'PASS'],
    [0.75, 0.74, 'INCONCLUSIVE'],
    [0.7499, 0.74, 'FAIL'],
  ])('on the best wager, with a bound of %s and %s dealt, is %s', (bound, dealt, verdict) => {
    expect(verdictOn('best-wager', { maxBetRtp: bound, bestBetDealt: bet(dealt) })).toBe(verdict);
  });

  it.each([
    [0.75, 0.76, {}, 'PASS'],
    [0.749, 0.76, {}, 'INCONCLUSIVE'],
    [0.74, 0.749, {}, 'FAIL'],
    [0.8, 0.81, { agrees: false }, 'INCONCLUSIVE'],
    [0.8, 0.81, { roundsPlayed: 5 }, 'INCONCLUSIVE'],
  ])('on a strategy, from %s to %s with %j, is %s', (low, high, rest, verdict) => {
    const interval = { theoreticalRtp: low, theoreticalLow: low, theoreticalHigh: high };
    const figures = { ...interval, agrees: true, roundsPlayed: 1000, ...rest };
    const cell = { theoreticalRtp: 0.97 };
    expect(verdictOn('average', cell, { ...figures, strategy: 'random' })).toBe(verdict);
    expect(verdictOn('best-value', cell, { ...figures, strategy: 'best-value' })).toBe(verdict);
  });
});
