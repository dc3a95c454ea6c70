import { judgeEngine } from '../../../dist/audit/conform/judge.js';
import { Suite } from '../../../dist/audit/conform/suite.js';
import { readScenario } from '../../../dist/hedgeem/settings/scenario.js';
import { openScenario } from '../../../dist/settings/source.js';
import { FAULTS } from './engine.js';

/** It has a closed stage between open ones, and payouts that end in quarters of a penny. */
const SETTINGS = {
  hands: 3,
  activeBettingStages: ['ANTE-BET', 'PRE-FLOP', 'TURN'],
  rounding: 'floor:0.01',
  stake: 25,
  maxWin: 50_000,
};

export const gameOf = (settings) =>
  readScenario(openScenario({ ...SETTINGS, ...settings })).cells[0];

export const listOf = (byRule) =>
  Object.entries(byRule).flatMap(([rule, faults]) =>
    Object.entries(faults).map(([name, fault]) => ({ rule, name, fault })),
  );

export const EVERY_FAULT = listOf(FAULTS);

/** Deals once, for any number of engines. */
export function judgeOf(seed, settings) {
  const suite = new Suite(gameOf(settings), seed);
  const [make, made] = [suite.at.bind(suite), []];
  suite.at = (id) => {
    made[id] ??= make(id);
    return made[id];
  };
  return async (play, count, first = 1) => {
    const result = await judgeEngine(async (testCase) => play(testCase), suite, { first, count });
    const named = (status) => result.rules.filter((r) => r.status === status).map((r) => r.rule);
    const of = (rule) => result.rules.find((r) => r.rule === rule);
    return { ...result, of, failed: named('failed'), untested: named('untested') };
  };
}

export const withoutBets = (play) => (testCase) => ({ ...play(testCase), bets: undefined });
