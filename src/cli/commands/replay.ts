import { InputError } from '../../core/errors.js';
import { printable, quote } from '../../core/text.js';
import { REPLAY_CLAIM } from '../../ring/phh/checks.js';
import { type Replay, replayFiles } from '../../ring/phh/replay.js';
import { replayParts, replayView } from '../../ring/phh/view.js';
import { parseRake } from '../../ring/simulate/settings.js';
import { option } from '../../settings/options.js';
import { parseDecimal } from '../../settings/values.js';
import { declareCommand } from '../command.js';
import { conclude } from '../conclusion.js';
import { EXIT } from '../exit-codes.js';
import { encodingFlag, VERDICT_FLAGS } from '../flags.js';

const MOST_ERRORS_SHOWN = 20;

function parseCap(text: string): number {
  const cap = parseDecimal(text);
  if (cap >= 0 && Number.isFinite(cap)) return cap;
  throw new InputError(`${quote(text)} is not an amount of 0 or more.`);
}

function printErrors({ errors }: Replay): void {
  const [first = []] = errors.batches();
  for (const error of first.slice(0, MOST_ERRORS_SHOWN))
    console.error(`error: ${printable(error)}`);
  if (errors.length > MOST_ERRORS_SHOWN)
    console.error(`... and ${errors.length - MOST_ERRORS_SHOWN} more.`);
}

export const define = declareCommand({
  description:
    "Check every action of no-limit Hold'em hand histories against the rules, settle each " +
    'hand, and compare with its recorded stacks and winnings.',
  claims: [REPLAY_CLAIM],
  arguments: { '<files...>': '.phh or .phhs files, folders of them, or - for standard input' },
  options: {
    rake: option(
      '--rake <share>',
      'the most that rake may take from the pots, such as 5%',
      parseRake,
    ),
    rakeCap: option(
      '--rake-cap <amount>',
      "the most rake in one hand, in the files' own money",
      parseCap,
    ),
    encoding: encodingFlag('the files'),
    ...VERDICT_FLAGS,
  },
  examples: ['replay hand.phh', 'replay histories/ --rake 5% --rake-cap 3.00'],
  async run({ args, options }): Promise<undefined> {
    const { rake = null, rakeCap = null, encoding } = options;
    if (rake === null && rakeCap !== null) {
      throw new InputError('it limits --rake, so give that too.', '--rake-cap');
    }
    const replay = replayFiles(args, { rake, rakeCap }, encoding);
    if (replay.hands.length > 0) {
      await conclude(options, {
        title: 'replay',
        result: replay,
        checks: replay.checks,
        view: () => replayView(replay),
        parts: () => replayParts(replay),
      });
    }
    printErrors(replay);
    if (replay.errors.length > 0) process.exitCode = EXIT.badInput;
  },
});
