import { existsSync, statSync } from 'node:fs';
import { InputError } from '../../core/errors.js';
import { MAX_ROUNDS } from '../../core/job.js';
import { Source } from '../../files/source.js';
import type { Cell, GameSettings } from '../../hedgeem/rules/cell.js';
import { limitsOf } from '../../hedgeem/rules/limits.js';
import { pricingOf } from '../../hedgeem/rules/pricing.js';
import { CELL_SETTINGS, GAME_KEYS } from '../../hedgeem/settings/cell-settings.js';
import { gameOf } from '../../hedgeem/settings/declared-game.js';
import {
  AS_PRICED,
  type OwnDefaults,
  type ScenarioReader,
} from '../../hedgeem/settings/scenario.js';
import { freshSeed } from '../../settings/common-settings.js';
import { agreedCell } from '../../settings/one-cell.js';
import { option } from '../../settings/options.js';
import { readValue } from '../../settings/setting.js';
import type { Flags } from '../../settings/settings.js';
import { parseWhole } from '../../settings/values.js';
import { type Provenance, provenanceOf } from '../provenance.js';
import { type Adapter, type AdapterOptions, withAdapter } from './adapter.js';
import { type Findings, judgeEngine } from './judge.js';
import { type EngineCase, GaveUp, outcomeOf, type Play } from './protocol.js';
import { isValidBet } from './script.js';
import { Suite } from './suite.js';
import type { Engine } from './trial.js';

const DEFAULT_CASES = 2000;
const DEFAULT_TIMEOUT = 10;

const wholeOption = (flag: string, help: string, most: number) =>
  option(flag, help, (text) => parseWhole(text, 1, most));

export const CONFORM_OPTIONS = {
  rounds: {
    ...wholeOption('--rounds <count>', 'how many cases', MAX_ROUNDS),
    defaultHelp: `${DEFAULT_CASES}`,
  },
  case: wholeOption('--case <id>', 'play one case again, and show what it prints', MAX_ROUNDS),
  timeout: {
    ...wholeOption('--timeout <seconds>', 'for one answer', 86_400),
    defaultHelp: `${DEFAULT_TIMEOUT}`,
  },
};

/**
 * The settings that a user may give. `stake` is one, as the default `minStake` and `stakeStep`
 * follow from a stake that is no multiple of 25p.
 */
export const CONFORM_KEYS = ['seed', ...GAME_KEYS, 'stake'] as const;

/** No player bets here, so the usual stake must not clash with the stakes that were stated. */
const OWN_DEFAULTS: OwnDefaults = (stated) => {
  const { minStake = 0, stakeStep } = stated;
  const mayClash = minStake > CELL_SETTINGS.stake.default || (minStake && stakeStep);
  return { ...AS_PRICED(stated), ...(mayClash && { stake: minStake }) };
};

/** The whole game, defaults included. */
export function gameToTest(
  read: ScenarioReader,
  flags: Flags,
): { game: GameSettings; seed?: string } {
  const scenario = read(OWN_DEFAULTS);
  const cell = agreedCell(scenario, GAME_KEYS, 'conform');
  const isUnused = ({ stake }: Cell): boolean =>
    stake !== cell.minStake && stake !== cell.stakeStep;
  if ('--stake' in flags && scenario.cells.some(isUnused)) {
    throw new InputError(
      'cases try every kind of permitted stake. To set those, give --min-stake and --stake-step.',
      '--stake',
    );
  }
  return { game: gameOf(cell), seed: scenario.seed };
}

export interface ConformOptions extends Partial<AdapterOptions> {
  seed?: string;
  /** How many cases to play. */
  rounds?: number;
  /** Plays this case alone. */
  case?: number;
}

export interface Conformance extends Findings {
  formatVersion: 1;
  /** A module's path, or a program's command. */
  adapter: string;
  seed: string;
  provenance: Provenance;
}

/** The adapter did not give an outcome for a case. */
export class AdapterError extends InputError {
  constructor(
    reason: string,
    readonly seed: string,
    readonly testCase: EngineCase,
  ) {
    super(reason, `case ${testCase.id} of seed ${seed}`);
  }
}

/** A module, or the words of a command that name files. What these load is not known. */
function filesOf(adapter: Adapter | Play): Source[] {
  if (typeof adapter === 'function') return [];
  const words = typeof adapter === 'string' ? [adapter] : adapter.exec.split(/[\s'"]+/);
  const files = words.filter((word) => existsSync(word) && statSync(word).isFile());
  if (typeof adapter === 'string' && files.length === 0) {
    throw new InputError('no such file. To run a command, use --exec.', adapter);
  }
  return files.map((path) => new Source(path));
}

function nameOf(adapter: Adapter | Play): string {
  if (typeof adapter === 'function') return 'a function';
  return typeof adapter === 'string' ? adapter : adapter.exec;
}

function engineOf(play: Play, isFunction: boolean, game: GameSettings, seed: string): Engine {
  return async (testCase) => {
    try {
      return outcomeOf(await play(isFunction ? structuredClone(testCase) : testCase), testCase);
    } catch (error) {
      // On a bet that is not valid, this is no error in the run: it fails `bet-valid`.
      if (testCase.actions.some((action) => action.type === 'bet' && !isValidBet(game, action))) {
        if (error instanceof GaveUp) throw error;
        if (isFunction) throw new GaveUp(`the adapter failed: ${error}.`);
      }
      throw error instanceof InputError ? new AdapterError(error.reason, seed, testCase) : error;
    }
  };
}

/**
 * Tests someone else's engine against the game's rules.
 * @param adapter If it is a function, it runs in this process, with no time limit.
 */
export async function conform(
  adapter: Adapter | Play,
  game: GameSettings,
  options: ConformOptions = {},
): Promise<Conformance> {
  const { seed = freshSeed(), onOutput } = options;
  const [rounds, only, timeout] = (['rounds', 'case', 'timeout'] as const).map((key) =>
    options[key] === undefined
      ? undefined
      : (readValue(CONFORM_OPTIONS[key], options[key], key) as number),
  );
  if (only && options.seed === undefined) {
    throw new InputError('a case belongs to a seed, so give the seed too.', 'case');
  }
  if (only && rounds) throw new InputError('a case is played alone, so leave this out.', 'rounds');
  if (timeout && typeof adapter === 'function') {
    throw new InputError('a function runs in this process, with no time limit.', 'timeout');
  }
  const provenance = provenanceOf('conform', filesOf(adapter), {
    pricing: pricingOf(game),
    hands: [game.hands],
    stages: game.activeBettingStages,
    ...limitsOf(game),
  });
  const suite = new Suite(game, seed);
  const cases = { first: only ?? 1, count: only ? 1 : (rounds ?? DEFAULT_CASES) };
  const judge = (play: Play) =>
    judgeEngine(engineOf(play, play === adapter, game, seed), suite, cases);
  const { verdict, checks, ...findings } = await (typeof adapter === 'function'
    ? judge(adapter)
    : withAdapter(adapter, { onOutput, timeout: timeout ?? DEFAULT_TIMEOUT }, judge));
  return {
    formatVersion: 1,
    verdict,
    checks,
    adapter: nameOf(adapter),
    seed,
    ...findings,
    provenance,
  };
}
