import { InputError } from '../../core/errors.js';
import type { Reading } from '../../files/rows.js';
import { Source } from '../../files/source.js';
import { formatCard, repeatedCard } from '../../poker/cards/notation.js';
import { option } from '../../settings/options.js';
import { type Judged, judge } from '../../stats/checks.js';
import { Findings } from '../findings.js';
import { type Provenance, provenanceOf } from '../provenance.js';
import { parseCardOrder } from './card-notation.js';
import { ofDistinctCards, ofRandomness, ofRanksAndSuits, SHUFFLE_CLAIM } from './checks.js';
import { openDeals } from './deal-file.js';
import type { DealFileOptions } from './deal-lines.js';
import { type DealsTested, DealTests } from './deal-tests.js';

export const SHUFFLE_OPTIONS = {
  cardOrder: option(
    '--card-order <order>',
    'of cards given as numbers: cdhs,23456789TJQKA counts 2c 3c 4c, and 23456789TJQKA,cdhs counts 2c 2d 2h',
    parseCardOrder,
  ),
};

export interface CardTwice {
  line: number;
  /** As `As`, or its number. */
  card: string;
}

export interface ShuffleCheck extends Reading, DealsTested, Judged {
  formatVersion: 1;
  provenance: Provenance;
  file: string;
  /** The battery leaves these out, and `deals` does not count them. */
  dealsWithCardTwice: number;
  cardsTwice: CardTwice[];
}

export interface ShuffleOptions extends DealFileOptions {
  mostFindings?: number;
  /** The game's, so that deals too short to hold one of its rounds cannot pass. */
  hands?: number;
}

export async function checkShuffle(
  path: string,
  options: ShuffleOptions = {},
): Promise<ShuffleCheck> {
  const source = new Source(path, options.encoding);
  try {
    const { deals, firstNumber, reading } = await openDeals(source, options);
    const isNumbered = firstNumber !== undefined;
    const twice = new Findings<CardTwice>(options.mostFindings);
    let tests: DealTests | undefined;
    for (const { line, cards, boardCards } of deals) {
      tests ??= new DealTests(cards.length, boardCards, isNumbered);
      const card = repeatedCard(cards);
      if (card === undefined) tests.add(cards);
      else {
        const name = isNumbered ? String(firstNumber + card) : formatCard(card);
        twice.add(line, () => ({ line, card: name }));
      }
    }
    if (!tests) throw new InputError('it has no deals.', path);
    const tested = tests.finish();
    return {
      formatVersion: 1,
      provenance: provenanceOf('shuffle', [source]),
      file: path,
      ...judge(SHUFFLE_CLAIM, {
        'distinct-cards': ofDistinctCards(twice.count, tested.deals + twice.count),
        randomness: ofRandomness(tested, options.hands),
        'ranks-and-suits': ofRanksAndSuits(tested, isNumbered),
      }),
      ...reading(tested.deals + twice.count),
      dealsWithCardTwice: twice.count,
      cardsTwice: twice.kept,
      ...tested,
    };
  } finally {
    source.close();
  }
}
