// Writes src/hedgeem/largest-round/rich-deals.ts. It takes a few minutes: node scripts/find-rich-deals.js
// For each of some simple games, it anneals a deal towards the most that its winners are paid.
import { writeFileSync } from 'node:fs';
import { boardsAt, countsOfDealAt } from '../dist/hedgeem/rules/stages.js';
import { dealSize, winnersOfDeal } from '../dist/poker/cards/evaluator.js';
import { DECK_SIZE, formatCards, parseCards } from '../dist/poker/cards/notation.js';

const STAGES = ['PRE-FLOP', 'POST-FLOP', 'TURN'];
const [PRE_FLOP, FLOP, TURN] = STAGES;
const RESTARTS = 24;
const STEPS = 5000;
const BOARDS_TRIED = 100_000;

/** Prices are fair, and closed above `longest`. `alone` counts only the best-paid winner. */
const GAMES = [
  ...[[FLOP], [TURN], [PRE_FLOP], [FLOP, TURN], [PRE_FLOP, TURN], STAGES].map((stages) => ({
    stages,
  })),
  { stages: [PRE_FLOP], alone: true, restarts: 10 * RESTARTS },
  ...[250, 105, 52, 21, 10.5, 5.2].map((longest) => ({ stages: [FLOP], longest })),
  ...[20, 10, 5].map((longest) => ({ stages: [TURN], longest })),
  ...[21, 5.2].map((longest) => ({ stages: [PRE_FLOP], longest })),
];

/** Only the royal flush on board lets the other hands tie with the first. */
const ROYAL = { hands: ['9s8s', '2c3d', '4c5d', '6c7d', '2d3c', '4d5c'], board: 'AsKsQsJsTs' };

let state = 1;
/** Park and Miller's generator, so that every run writes the same file. */
function random() {
  state = (state * 48271) % 2147483647;
  return state / 2147483647;
}

/** Swaps the card at `at` with one from `from` on. */
function swap(deck, at, from = 0) {
  const other = from + Math.floor(random() * (DECK_SIZE - from));
  [deck[at], deck[other]] = [deck[other], deck[at]];
}

function pricesOf(deck, hands, { stages, longest = Infinity }) {
  const prices = new Array(hands).fill(0);
  for (const stage of stages) {
    countsOfDealAt(stage, deck.subarray(0, dealSize(hands)), hands).forEach((count, hand) => {
      const price = boardsAt(stage, hands) / count;
      if (count > 0 && price <= longest) prices[hand] = Math.max(prices[hand], price);
    });
  }
  return prices;
}

function paid(prices, winners, { alone }) {
  const won = prices.filter((_, hand) => (winners >> hand) & 1);
  return alone ? Math.max(...won) : won.reduce((sum, price) => sum + price, 0);
}

function anneal(start, cards, score) {
  let now = { deck: start, score: score(start) };
  let best = now;
  for (let step = 0; step < STEPS; step++) {
    const deck = now.deck.slice();
    do swap(deck, Math.floor(random() * cards));
    while (random() < 0.3);
    const next = { deck, score: score(deck) };
    const heat = 0.15 * (1 - step / STEPS) ** 2;
    if (next.score >= now.score * random() ** heat) now = next;
    if (now.score > best.score) best = now;
  }
  return best;
}

function richest(hands, game) {
  const size = dealSize(hands);
  const winners = (deck) => winnersOfDeal(deck.subarray(0, size), hands);
  const score = (deck) => paid(pricesOf(deck, hands, game), winners(deck), game);
  const royal = parseCards(ROYAL.hands.slice(0, hands).join('') + ROYAL.board);
  const first = Uint8Array.from(new Set([...royal, ...Array(DECK_SIZE).keys()]));

  /** Long prices first, whoever wins; then the cards to come on which most of them do. */
  function longShots() {
    const seen = 2 * hands + { [PRE_FLOP]: 0, [FLOP]: 3, [TURN]: 4 }[game.stages.at(-1)];
    const shuffled = first.slice();
    for (let at = 0; at < size; at++) swap(shuffled, at, at);
    const { deck } = anneal(shuffled, seen, (each) => paid(pricesOf(each, hands, game), -1, game));
    const prices = pricesOf(deck, hands, game);
    let best = { most: -1 };
    for (let tried = 0; tried < (seen === 2 * hands ? BOARDS_TRIED : 3000); tried++) {
      for (let at = seen; at < size; at++) swap(deck, at, at);
      const most = paid(prices, winners(deck), game);
      if (most > best.most) best = { most, deck: deck.slice() };
    }
    return best.deck;
  }

  let best = { deck: first, score: score(first) };
  for (let restart = 0; restart < (game.restarts ?? RESTARTS); restart++) {
    const found = anneal(restart % 2 ? best.deck : longShots(), size, score);
    if (found.score > best.score) best = found;
  }
  return best.deck.subarray(0, size);
}

function lineOf(deal, hands) {
  const counts = STAGES.map((stage) => countsOfDealAt(stage, deal, hands));
  const seats = Array.from({ length: hands }, (_, hand) => {
    const wins = (winnersOfDeal(deal, hands) >> hand) & 1;
    const cards = formatCards(deal.subarray(2 * hand, 2 * hand + 2));
    return [cards, ...(wins ? counts.map((each) => each[hand]) : [])].join(':');
  });
  return `    '${formatCards(deal.subarray(2 * hands))} ${seats.join(' ')}',\n`;
}

function linesOf(hands) {
  const lines = new Set(GAMES.map((game) => lineOf(richest(hands, game), hands)));
  return `  ${hands}: [\n${[...lines].join('')}  ],\n`;
}

writeFileSync(
  new URL('../src/hedgeem/largest-round/rich-deals.ts', import.meta.url),
  `// Written by scripts/find-rich-deals.js. A test plays each deal through \`Round\`.

/**
 * By number of hands, deals whose winners had long prices. A line is the board and then the hands.
 * A hand that wins is followed by its counts at ${STAGES.join(', ')}.
 */
export const RICH_DEALS: Readonly<Record<number, readonly string[]>> = {
${[2, 3, 4, 5, 6].map(linesOf).join('')}};
`,
);
