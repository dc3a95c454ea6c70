// Honest and rigged choices of deals, for the checks of chosen deals and of a pool's draws. They go
// straight to the tallies, which is many times quicker than writing and reading a file.
import { betValue, DealTally } from '../../../dist/audit/bet-log/chosen-deals.js';
import { RoundCards } from '../../../dist/audit/bet-log/logged-round.js';
import { Pool } from '../../../dist/audit/bet-log/pool.js';
import { BackedHands } from '../../../dist/audit/bet-log/pool-wins.js';
import { Player } from '../../../dist/hedgeem/player/player.js';
import { dealsOf } from '../../../dist/hedgeem/rules/deals.js';
import { BETTING_STAGES } from '../../../dist/hedgeem/rules/stages.js';
import { dealSize } from '../../../dist/poker/cards/evaluator.js';
import { RandomStream } from '../../../dist/poker/cards/random-stream.js';

const BLOCK = 2000;

const dealAt = ({ cards }, hands, round) => ({
  hands,
  cards: cards.subarray(round * dealSize(hands), (round + 1) * dealSize(hands)),
  boardCards: 5,
});

/** The rounds in which the cell's strategy bets, each with the chance of its favourite on the flop. */
export function playedRounds(cell, seed, count) {
  const { hands } = cell;
  const [deal, player, rounds] = [dealsOf(seed, hands), new Player(cell), new Map()];
  for (let first = 0; first < count; first += BLOCK) {
    const deals = deal({ first, count: Math.min(BLOCK, count - first) });
    for (const { round, book, handIndex, count: boards } of player.listBets(deals)) {
      if (!rounds.has(first + round)) {
        const counts = deals.counts('POST-FLOP').subarray(hands * round, hands * (round + 1));
        const cards = new RoundCards(dealAt(deals, hands, round), 1);
        rounds.set(first + round, { cards, favourite: Math.max(...counts) });
      }
      const bit = 1 << (6 * BETTING_STAGES.indexOf(book.rules.stage) + handIndex);
      rounds.get(first + round).cards.noteBet(cell.stake, betValue(book.rules, boards), bit);
    }
  }
  return [...rounds.values()];
}

/** As players do who sit out the half of the rounds with the shortest favourites. */
export const openRounds = (rounds) =>
  rounds.toSorted((a, b) => a.favourite - b.favourite).slice(0, rounds.length / 2);

export function seemChosen(rounds, cell) {
  const tally = new DealTally();
  for (const { cards } of rounds) tally.note(cards);
  const { value, oddCards } = tally.check(cell, cell.activeBettingStages);
  return !value.agrees || oddCards.length > 0;
}

export function poolOf(size) {
  const deals = dealsOf('pool', 4)({ first: 0, count: size });
  return new Pool(
    'pool',
    '',
    Array.from({ length: size }, (_, at) => dealAt(deals, 4, at)),
  );
}

/** Whole numbers under `below`, evenly. */
export function randomPlaces(seed, count, below) {
  const bytes = new RandomStream(seed, 'draws').bytes({ first: 0, count: Math.ceil(count / 16) });
  return Array.from({ length: count }, (_, at) =>
    Math.floor((bytes.readUInt32LE(4 * at) / 2 ** 32) * below),
  );
}

export function checkDraws(pool, places) {
  const drawn = pool.noDraws();
  for (const place of places) drawn[place]++;
  return pool.check(drawn, () => true);
}

/** The test of wins, for these draws from a pool of played rounds. `backed` gives a round's hands. */
export function checkPoolWins(cell, rounds, places, backed = (cards) => cards.handBits) {
  const pool = new Pool(
    'pool',
    '',
    rounds.map(({ cards }) => cards.deal),
  );
  const hands = new BackedHands(pool);
  for (const place of places) hands.note(place, backed(rounds[place].cards));
  const { groups, detectableLoss, isHalved } = hands.check(cell, cell.activeBettingStages);
  return { agrees: !isHalved && groups.every(({ wins }) => wins.agrees), detectableLoss };
}

/** The rounds in which one hand lost, which `choose` picks by its boards at the flop. */
export const tiltedAgainst = (rounds, choose) =>
  rounds.filter(({ cards }) => {
    const counts = [0, 1, 2, 3].map((hand) => cards.count('POST-FLOP', hand));
    return !cards.won(counts.indexOf(choose(...counts)));
  });

/** A round's backed hands, less those that won. A hand has a bit at each of four stages. */
export const losersOf = (cards) =>
  [0, 1, 2, 3].reduce(
    (bits, hand) => (cards.won(hand) ? bits & ~(0x41041 << hand) : bits),
    cards.handBits,
  );
