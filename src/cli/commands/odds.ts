import { at } from '../../core/errors.js';
import { oddsView } from '../../hedgeem/explain/odds-view.js';
import { oddsOfSpot } from '../../hedgeem/rules/odds.js';
import { PRICING_KEYS } from '../../hedgeem/rules/pricing.js';
import { AS_PRICED } from '../../hedgeem/settings/scenario.js';
import { formatCards, parseCards } from '../../poker/cards/notation.js';
import { onlyCell } from '../../settings/one-cell.js';
import { option } from '../../settings/options.js';
import { declareCommand } from '../command.js';
import { JSON_FLAG } from '../flags.js';

const ONE_CARD = /^(?:10|\w)\S\ufe0f?,?$/u;

export const define = declareCommand({
  description: 'Count every board still to come, and price each hand.',
  arguments: { '[hands...]': '2 to 6 hands, such as AsKd QhQc' },
  options: {
    board: {
      ...option(
        '--board <cards...>',
        '3, 4 or 5 board cards, such as 2h7d9c or 2h 7d 9c',
        (card) => [card],
      ),
      takesList: true,
    },
    scenario: option('--scenario <file>', 'take the pricing from a one-cell scenario'),
    json: JSON_FLAG,
  },
  settings: PRICING_KEYS,
  help: { houseMargin: 'house margin (default: 3%)' },
  examples: ['odds AsKd QhQc 8c9c --board 2h7d9d --rounding ladder'],
  async run({ args, options: { board: words = [], scenario }, scenarioOf }) {
    // After --board, single cards belong to it, and a longer word is a hand.
    const isBoard = (word: string, place: number): boolean => place === 0 || ONE_CARD.test(word);
    const texts = [...args, ...words.filter((word, place) => !isBoard(word, place))];
    const pricing = onlyCell(scenarioOf(scenario, AS_PRICED), 'odds');
    const hands = texts.map((text, index) =>
      at(`hand ${index + 1} of ${texts.length}`, () => parseCards(text)),
    );
    const board = at('--board', () => parseCards(words.filter(isBoard).join(' ')));
    const result = oddsOfSpot({ hands, board }, pricing);
    return { result, view: () => oddsView(result, formatCards(board, ' '), pricing) };
  },
});
