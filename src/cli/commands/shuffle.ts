import { readingOptions } from '../../audit/reading-options.js';
import { checkShuffle } from '../../audit/shuffle/check.js';
import { shuffleView } from '../../audit/shuffle/check-view.js';
import { SHUFFLE_CLAIM } from '../../audit/shuffle/checks.js';
import { declareCommand } from '../command.js';
import { withReadingProgress } from '../progress.js';
import { fileFlags } from '../reading-flags.js';

export const define = declareCommand({
  description: "Test the randomness of a game's own decks or deals.",
  claims: [SHUFFLE_CLAIM],
  arguments: {
    '<file>':
      '5 to 52 cards on each line in the order dealt, or games with hands and boards; - for standard input',
  },
  options: fileFlags('cards=Deck'),
  examples: ['shuffle decks.txt', 'shuffle pool.json --json > shuffle.json'],
  async run({ args: [path], options }) {
    const result = await withReadingProgress(() => checkShuffle(path, readingOptions(options)));
    return {
      title: `shuffle ${path}`,
      result,
      checks: result.checks,
      view: () => shuffleView(result, options.list),
    };
  },
});
