import { dealLines, namedDeals, soundDeals } from '../../support/planted-dealers.js';

const fair = namedDeals(soundDeals(5200, 5, 'claims'), 5);
const given = (deals) => ({ 'decks.txt': dealLines(deals) });

export const neverLackEvidence = [];

export const inputs = [
  { args: 'decks.txt', files: given(fair) },
  { args: 'decks.txt', files: given(fair.slice(1)), statuses: { randomness: 'unchecked' } },
  { args: 'decks.txt', files: given(Array(9).fill(fair[0])), statuses: { randomness: 'failed' } },
];
