import { expect, test } from 'vitest';
import { Player } from '../../../dist/hedgeem/player/player.js';
import { dealsOf } from '../../../dist/hedgeem/rules/deals.js';
import { playRound } from '../../../dist/hedgeem/rules/play-round.js';
import { PICKS } from '../../../dist/hedgeem/rules/strategy.js';
import { cellOf, sum } from '../../support/simulation.js';
import { anyCells } from '../support.js';

const seed = 'player';
const block = { first: 7, count: 25 };
const CELLS = [
  ...anyCells(40, 3),
  ...anyCells(30, 4).map((cell, at) => ({ ...cell, maxWin: [10, 150, 250, 400, 900][at % 5] })),
  ...PICKS.flatMap((strategy) =>
    [2, 6].map((hands) => cellOf({ strategy, hands, stages: 'all', maxStakePerHand: 200 })),
  ),
];

/** The rounds played through `Round`, carrying the credits from each to the next. */
function byTheRules(cell, credits) {
  return Array.from({ length: block.count }, (_, round) => {
    const played = playRound(seed, cell, block.first + round, credits);
    credits += played.totalPaid - played.totalStaked;
    return { ...played, credits };
  });
}

test.each([
  ['unlimited', 10 ** 15, 'limit'],
  ['limited', 650, 'credits'],
])(
  'with %s credits, the player places and settles the bets that Round does',
  (_, credits, cause) => {
    const refusals = [];
    for (const cell of CELLS) {
      const rounds = byTheRules(cell, credits);
      const purse = { credits, least: 0, goal: Infinity };
      const bets = new Player(cell).listBets(dealsOf(seed, cell.hands)(block), purse);
      expect(
        bets.map(({ round, book, handIndex, payout }) => [
          round,
          book.stage,
          handIndex,
          book.rule.stake,
          payout,
        ]),
      ).toEqual(
        rounds.flatMap(({ bets }, round) =>
          bets.map((bet) => [round, bet.stage, bet.handIndex, bet.stakeAmount, bet.payout]),
        ),
      );
      expect(purse.credits).toBe(rounds.at(-1).credits);
      refusals.push(...rounds.flatMap(({ refused }) => refused));
    }
    expect(refusals.filter(({ reason }) => reason.includes(cause)).length).toBeGreaterThan(100);
  },
);

test('players that take turns at the same deals each sum and count their own bets', () => {
  const deals = new Map([2, 3, 4, 5, 6].map((hands) => [hands, dealsOf(seed, hands)(block)]));
  const players = CELLS.map((cell) => new Player(cell));
  const counted = players.map(() => 0);
  const take = (at, isRewritten) => {
    for (const book of players[at].books.filter((book) => book.isRewritten === isRewritten)) {
      book.takeBets((_count, _payout, lost, won) => {
        counted[at] += lost + won;
      });
    }
  };
  const sums = players.map((player, at) => {
    const played = player.play(deals.get(player.cell.hands));
    take(at, true);
    return played;
  });
  CELLS.forEach((cell, at) => {
    const rounds = byTheRules(cell, 10 ** 15);
    const bets = rounds.flatMap((round) => round.bets);
    const paid = sum(rounds.map(({ totalPaid }) => totalPaid));
    const total = (field) => sum(bets.map((bet) => bet[field]));
    take(at, false);
    expect(counted[at]).toBe(bets.length);
    expect(sums[at]).toMatchObject({
      s: total('stakeAmount'),
      w: paid,
      forfeited: total('payout') - paid,
      t: expect.closeTo(total('expectedPayout') - total('payout') + paid, 8),
    });
  });
  expect(sums.filter(({ forfeited }) => forfeited > 0).length).toBeGreaterThan(10);
});
