import fc from 'fast-check';

export const SEED = 20261225;

export const DECK = Array.from({ length: 52 }, (_, card) => card);

/** Decks that bring out the rare cases: flushes, straight flushes, full houses and ties. */
export const DECKS = {
  'a full deck': DECK,
  'two suits': DECK.filter((card) => card % 4 < 2),
  'mostly one suit': DECK.filter((card) => card % 4 === 3 || card % 13 === 0 || card === 48),
  'five ranks': DECK.filter((card) => card < 16 || card >= 48),
};

export const cardsFrom = (deck, count) =>
  fc.shuffledSubarray(deck, { minLength: count, maxLength: count });

export const check = (arbitraries, predicate, numRuns = 100) =>
  fc.assert(fc.property(...arbitraries, predicate), { seed: SEED, numRuns });
