import { readingOptions } from '../../audit/reading-options.js';
import { checkShuffle } from '../../audit/shuffle/check.js';
import { shuffleCases, shuffleView } from '../../audit/shuffle/check-view.js';
import { declareCommand } from '../command.js';
import { fileFlags } from '../reading-flags.js';

export const define = declareCommand({
  description: "Test the randomness of a game's own decks or deals.",
  arguments: {
    '<file>':
      '5 to 52 cards on each line in the order dealt, or games with hands and boards; - for standard input',
  },
  options: fileFlags('cards=Deck'),
  examples: ['shuffle decks.txt', 'shuffle pool.json --json > shuffle.json'],
  async run({ args: [path], options }) {
    const result = await checkShuffle(path, readingOptions(options));
    return {
      title: `shuffle ${path}`,
      result,
      verdict: result.verdict,
      view: () => shuffleView(result, options.list),
      cases: () => shuffleCases(result, options.list),
    };
  },
});
