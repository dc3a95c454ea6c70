import type { Adapter } from '../../audit/conform/adapter.js';
import {
  AdapterError,
  CONFORM_KEYS,
  CONFORM_OPTIONS,
  type ConformOptions,
  conform,
  gameToTest,
} from '../../audit/conform/conform.js';
import { CONFORM_CLAIM } from '../../audit/conform/rules.js';
import {
  caseFacts,
  checksWithExamples,
  conformView,
  replayView,
} from '../../audit/conform/view.js';
import { InputError } from '../../core/errors.js';
import { printable, quote } from '../../core/text.js';
import { freshSeed } from '../../settings/common-settings.js';
import { option } from '../../settings/options.js';
import type { ValuesOf } from '../../settings/setting.js';
import { type Call, declareCommand } from '../command.js';
import { warn } from '../conclusion.js';
import { SCENARIO_FLAG, VERDICT_FLAGS } from '../flags.js';
import { programWords, shellWord } from '../resume-command.js';

function adapterOf(module: string | undefined, exec: string | undefined): Adapter {
  if (module && exec === undefined) return module;
  if (exec && module === undefined) return { exec };
  throw new InputError("give one adapter: a module's path, or --exec 'COMMAND'.", 'conform');
}

/** This command for one case, without the flags that write files. */
function replayCommand(
  { args, options, flags }: Call<ValuesOf<typeof OPTIONS>>,
  seed: string,
  id: number,
): string {
  const { exec, scenario, encoding, timeout } = options;
  const given = Object.entries({
    '--exec': exec,
    '--scenario': scenario,
    '--encoding': encoding,
    '--timeout': timeout,
    ...flags,
    '--seed': seed,
    '--case': id,
  }).filter(([, value]) => value !== undefined);
  const words = [...programWords(process.argv[1], process.env), 'conform', ...args];
  return [...words, ...given.flat().map(String)].map(shellWord).join(' ');
}

const showOutput = (text: string): void =>
  void process.stderr.write(text.split('\n').map(printable).join('\n'));

function mentionOutputOnce(): ConformOptions['onOutput'] {
  let mentioned = false;
  return (text, caseId) => {
    if (mentioned) return;
    mentioned = true;
    warn(
      `In case ${caseId} the adapter printed ${quote(text.trim())}. --case shows all it prints.`,
    );
  };
}

const ADAPTER_HELP = `
An adapter plays one case on a fresh round, settles it, and gives the outcome:
  case     { id, credits, activeBettingStages, minStake, stakeStep,
             maxStakePerHand, maxWin, record, anteOdds,
             actions: [{ type, handIndex, stakeAmount }] }
  outcome  { accepted: [one boolean for each bet], winAmount, credits,
             bets: [{ stage, handIndex, stakeAmount, oddsAtBet }] }
An action's type is bet, cancel or advance, and money is in pence.
docs/conformance.md explains each field, and has a whole adapter.`;

const OPTIONS = {
  exec: option('--exec <command>', 'or a program that answers a JSON line with a JSON line'),
  scenario: SCENARIO_FLAG,
  ...CONFORM_OPTIONS,
  rounds: { ...CONFORM_OPTIONS.rounds, conflicts: 'case' },
  ...VERDICT_FLAGS,
};

export const define = declareCommand({
  description:
    "Play seeded cases on someone else's game engine, and say which rules it keeps. " +
    'An adapter is code, and runs with your rights.',
  claims: [CONFORM_CLAIM],
  arguments: { '[adapter]': 'an ES module that exports play(testCase)' },
  options: OPTIONS,
  settings: CONFORM_KEYS,
  help: {
    seed: 'fixes the cases (default: a fresh one, recorded)',
    houseMargin: 'house margin (default: 3%)',
    stake: 'one that is no multiple of 25p, as the smallest stake and the step',
  },
  moreHelp: ADAPTER_HELP,
  examples: [
    'conform adapter.mjs --hands 3 --stages PRE-FLOP+POST-FLOP+TURN --rounding ladder',
    "conform --exec 'python3 adapter.py' --scenario game.yaml --junit engine.xml",
  ],
  async run(call) {
    const { exec, scenario: given, rounds, case: only, timeout } = call.options;
    const adapter = adapterOf(call.args[0], exec);
    const stated = gameToTest((defaults) => call.scenarioOf(given, defaults), call.flags);
    const { game, seed = freshSeed() } = stated;
    if (only && stated.seed === undefined) {
      throw new InputError('a case belongs to a seed, so give --seed too.', '--case');
    }
    const replay = (id: number): string => replayCommand(call, seed, id);
    const onOutput = only ? showOutput : mentionOutputOnce();
    const options = { seed, rounds, case: only, timeout, onOutput };
    const result = await conform(adapter, game, options).catch((error) => {
      if (!(error instanceof AdapterError)) throw error;
      const facts = caseFacts(error.testCase).map((fact) => `  ${fact.join(': ')}`);
      const lines = [error.reason, 'The case:', ...facts, replay(error.testCase.id)];
      throw new InputError(lines.join('\n'), error.place);
    });
    return {
      title: `conform ${result.adapter}`,
      result,
      checks: checksWithExamples(result, replay),
      view: () => (only ? replayView(result, only, replay) : conformView(result, game, replay)),
      properties: { seed, cases: result.cases },
    };
  },
});
