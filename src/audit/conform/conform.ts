import { existsSync, statSync } from 'node:fs';
import { InputError } from '../../core/errors.js';
import { MAX_ROUNDS } from '../../core/job.js';
import { Source } from '../../files/source.js';
import type { Cell } from '../../hedgeem/rules/cell.js';
import { limitsOf } from '../../hedgeem/rules/limits.js';
import { PRICING_KEYS, pricingOf } from '../../hedgeem/rules/pricing.js';
import { freshSeed } from '../../settings/common-settings.js';
import { option } from '../../settings/options.js';
import { readValue } from '../../settings/setting.js';
import { parseWhole } from '../../settings/values.js';
import type { Verdict } from '../../stats/checks.js';
import { type Provenance, provenanceOf } from '../provenance.js';
import { type Adapter, type AdapterOptions, withAdapter } from './adapter.js';
import { judgeEngine, type RuleResult } from './judge.js';
import { type EngineCase, outcomeOf, type Play } from './protocol.js';
import { Suite } from './suite.js';
import type { Engine } from './trial.js';

const DEFAULT_CASES = 2000;
export const DEFAULT_TIMEOUT = 10;

const wholeOption = (flag: string, help: string, most: number) =>
  option(flag, help, (text) => parseWhole(text, 1, most));

export const CONFORM_OPTIONS = {
  rounds: {
    ...wholeOption('--rounds <count>', 'how many cases', MAX_ROUNDS),
    default: DEFAULT_CASES,
  },
  case: wholeOption('--case <id>', 'play one case again, and show what it prints', MAX_ROUNDS),
  timeout: {
    ...wholeOption('--timeout <seconds>', 'for one answer', 86_400),
    default: DEFAULT_TIMEOUT,
  },
};

/** The settings that say what the game should be. */
export const GAME_KEYS = [
  'hands',
  'activeBettingStages',
  ...PRICING_KEYS,
  'minStake',
  'stakeStep',
  'maxStakePerHand',
] as const;

/** The settings that a user may give: those, the seed, and the stake that the limits follow. */
export const CONFORM_KEYS = ['seed', ...GAME_KEYS, 'stake'] as const;

export interface ConformOptions extends Partial<AdapterOptions> {
  seed?: string;
  /** How many cases to play. */
  rounds?: number;
  /** Plays this case alone. */
  case?: number;
}

export interface Conformance {
  formatVersion: 1;
  verdict: Verdict;
  /** A module's path, or a program's command. */
  adapter: string;
  seed: string;
  cases: number;
  rules: RuleResult[];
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

function engineOf(play: Play, seed: string): Engine {
  return async (testCase) => {
    try {
      return outcomeOf(await play(testCase), testCase);
    } catch (error) {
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
  game: Cell,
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
  const provenance = provenanceOf('conform', filesOf(adapter), {
    pricing: pricingOf(game),
    hands: [game.hands],
    stages: game.activeBettingStages,
    ...limitsOf(game),
  });
  const suite = new Suite(game, seed);
  const cases = { first: only ?? 1, count: only ? 1 : (rounds ?? DEFAULT_CASES) };
  const judge = (play: Play) => judgeEngine(engineOf(play, seed), suite, cases);
  const { verdict, rules } = await (typeof adapter === 'function'
    ? judge((testCase) => adapter(structuredClone(testCase)))
    : withAdapter(adapter, { onOutput, timeout: timeout ?? DEFAULT_TIMEOUT }, judge));
  return {
    formatVersion: 1,
    verdict,
    adapter: nameOf(adapter),
    seed,
    cases: cases.count,
    rules,
    provenance,
  };
}
