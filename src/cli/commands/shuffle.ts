import { limitedReadingOptions } from '../../audit/reading-options.js';
import { checkShuffle, SHUFFLE_OPTIONS } from '../../audit/shuffle/check.js';
import { shuffleView } from '../../audit/shuffle/check-view.js';
import { SHUFFLE_CLAIM } from '../../audit/shuffle/checks.js';
import { InputError } from '../../core/errors.js';
import { declareCommand } from '../command.js';
import { withReadingProgress } from '../progress.js';
import { fileFlags } from '../reading-flags.js';

const { decimalMark, ...FILE_FLAGS } = fileFlags('cards=Deck');

export const define = declareCommand({
  description: "Test the randomness of a game's own decks or deals.",
  claims: [SHUFFLE_CLAIM],
  arguments: {
    '<file>':
      '5 to 52 cards on each line in the order dealt, or games with hands and boards; - for standard input',
  },
  options: {
    ...SHUFFLE_OPTIONS,
    ...FILE_FLAGS,
    decimalMark: { ...decimalMark, help: 'not for this command, which reads no decimals' },
  },
  examples: ['shuffle decks.txt', 'shuffle pool.json --json > shuffle.json'],
  async run({ args: [path], options }) {
    if (options.decimalMark) throw new InputError('cards have no decimals.', '--decimal-mark');
    const { cardOrder } = options;
    const result = await withReadingProgress(() =>
      checkShuffle(path, { ...limitedReadingOptions(options), cardOrder }),
    );
    return {
      title: `shuffle ${path}`,
      result,
      checks: result.checks,
      view: () => shuffleView(result, options.list),
    };
  },
});
