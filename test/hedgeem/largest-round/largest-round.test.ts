import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { exactTable } from '../../../dist/hedgeem/exact/tables.js';
import { richDeals } from '../../../dist/hedgeem/largest-round/backed-deal.js';
import { largestRound, maxRoundWinOf } from '../../../dist/hedgeem/largest-round/largest-round.js';
import { topPriceRound } from '../../../dist/hedgeem/largest-round/top-price.js';
import { describeMaxRoundWin } from '../../../dist/hedgeem/largest-round/wording.js';
import { checkedPricing } from '../../../dist/hedgeem/rules/pricing.js';
import { Round } from '../../../dist/hedgeem/rules/round.js';
import { BETTING_STAGES, boardsAt } from '../../../dist/hedgeem/rules/stages.js';
import { formatCards } from '../../../dist/poker/cards/notation.js';
import { cardsFrom, check, DECKS } from '../../support/arbitraries.js';

const LIMITS = { minStake: 25, stakeStep: 25, maxStakePerHand: 5000, maxWin: null };

const gameOf = (keys) => ({
  hands: 4,
  activeBettingStages: ['POST-FLOP'],
  ...LIMITS,
  ...keys,
  ...checkedPricing(keys),
});

const roundOf = (game, { hands, board }) => new Round({ ...game, hands, board, credits: 1e9 });

function replay(game, deal) {
  const round = roundOf(game, deal);
  for (const { stage, handIndex, stake, times } of deal.bets) {
    while (round.stage !== stage) round.advance();
    for (let bet = 0; bet < times; bet++) expect(round.place(handIndex, stake).accepted).toBe(true);
  }
  return round;
}

/** The most that any bets pay on a deal: a knapsack over every stake at every stage, for each winner. */
function mostPaidOn(game, deal) {
  const { minStake, stakeStep, maxStakePerHand, maxWin } = game;
  const round = roundOf(game, deal);
  const bets = deal.hands.map(() => []);
  for (; round.stage !== 'RIVER'; round.advance()) {
    for (let stake = minStake; stake <= maxStakePerHand; stake += stakeStep) {
      for (const [hand, own] of bets.entries()) own.push([stake, round.payoutIfWon(hand, stake)]);
    }
  }
  let total = 0;
  for (const hand of round.settle().winners) {
    const most = new Array(maxStakePerHand + 1).fill(0);
    for (const [stake, pays] of bets[hand]) {
      for (let room = stake; room <= maxStakePerHand; room++) {
        most[room] = Math.max(most[room], most[room - stake] + pays);
      }
    }
    total += most[maxStakePerHand];
  }
  return Math.min(total, maxWin ?? Infinity);
}

const rowsOf = (hands, stage, rows) =>
  rows.map(([fromCount, toCount, odds]) => {
    return { hands, stage, boards: boardsAt(stage, hands), fromCount, toCount, odds };
  });

const price = fc.integer({ min: 101, max: 90_000 }).map((hundredths) => hundredths / 100);

/** Rows cut at random, at prices in any order. */
const payTableFor = (hands, stages) =>
  fc
    .tuple(
      ...stages.map((stage) =>
        fc.array(fc.tuple(fc.nat(100), price), { minLength: 1, maxLength: 5 }).map((cuts) => {
          const last = boardsAt(stage, hands) - 1;
          if (stage === 'ANTE-BET')
            return rowsOf(hands, stage, [[1, last, Math.min(cuts[0][1], 4.3)]]);
          const ends = [...new Set(cuts.map(([cut]) => Math.ceil(last ** (cut / 100) - 1e-6)))];
          ends.sort((a, b) => a - b);
          // A pay table is refused if a bet would return 100 times its stake.
          const odds = (at) => Math.min(cuts[at][1], Math.floor((99 * last) / ends[at]));
          const rows = ends.map((end, at) => [(ends[at - 1] ?? 0) + 1, end, odds(at)]);
          return rowsOf(hands, stage, rows);
        }),
      ),
    )
    .map((rows) => ({ payTable: rows.flat() }));

const pricing = fc.record({
  houseMargin: fc.constantFrom(-0.1, 0, 0.03, 0.25),
  rounding: fc.constantFrom('none', 'ladder', 'floor:0.01', 'nearest:0.1', 'nearest:7'),
  maxOdds: fc.constantFrom(null, null, 1.5, 2.3, 10, 100),
});

const limits = fc.record({
  minStake: fc.integer({ min: 1, max: 30 }),
  stakeStep: fc.integer({ min: 1, max: 30 }),
  maxStakePerHand: fc.integer({ min: 1, max: 150 }),
  maxWin: fc.constantFrom(null, null, null, 5000),
});

const games = fc
  .tuple(fc.integer({ min: 2, max: 6 }), fc.subarray([...BETTING_STAGES], { minLength: 1 }))
  .chain(([hands, activeBettingStages]) =>
    fc
      .tuple(fc.oneof(pricing, payTableFor(hands, activeBettingStages)), limits)
      .map(([prices, stakes]) => gameOf({ hands, activeBettingStages, ...prices, ...stakes })),
  );

test('four hands on the flop and the ladder pay £105,000 at most, and a deal does', () => {
  const win = maxRoundWinOf(gameOf({ rounding: 'ladder' }));
  expect(describeMaxRoundWin(win)).toBe(
    '£105,000.00, at the limit on each hand (9s8s 2c3d 4c5d 6c7d on AsKsQsJsTs)',
  );
  expect(win).toMatchObject({ ceiling: 10_500_000, found: 10_500_000 });
});

test('bets before the flop as well take a round past the ceiling of the flop', () => {
  const activeBettingStages = ['PRE-FLOP', 'POST-FLOP'];
  const win = maxRoundWinOf(gameOf({ rounding: 'ladder', activeBettingStages }));
  expect(win.found).toBeGreaterThanOrEqual(10_509_500);
  // Three hands at 700, and one at 200, which is the longest price before the flop.
  expect(win.ceiling).toBe(5000 * (3 * 700 + 200));
  expect(describeMaxRoundWin(win)).toMatch(/^at most £115,000.00, .*; the most found is £105,/);
});

test('many small bets are each rounded up, and so pay more than one large one', () => {
  const game = gameOf({ payTable: rowsOf(4, 'POST-FLOP', [[1, 819, 2.3]]) });
  expect(maxRoundWinOf(game)).toMatchObject({ ceiling: 4 * 200 * 58, found: 4 * 200 * 58 });
});

test('a cap on wins is the ceiling, if a round can reach it', () => {
  const capped = (maxWin) => maxRoundWinOf(gameOf({ rounding: 'ladder', maxWin }));
  expect(capped(1_000_000)).toMatchObject({ ceiling: 1_000_000, found: 1_000_000 });
  expect(capped(20_000_000).ceiling).toBe(10_500_000);
});

test('a game that takes no bet pays nothing', () => {
  const game = gameOf({ maxStakePerHand: 10 });
  expect(describeMaxRoundWin(maxRoundWinOf(game))).toBe('nothing, as no bet is open');
  expect(topPriceRound(game, 'POST-FLOP')).toBeNull();
});

test('no bets on any deal pay over the ceiling, and Round pays what was found', () => {
  const cards = fc.oneof(...Object.values(DECKS).map((deck) => cardsFrom(deck, 17)));
  const holds = (game, dealt) => {
    const { ceiling, found } = maxRoundWinOf(game);
    const deals = dealt.map((deck) => ({
      board: formatCards(deck.slice(-5)),
      hands: Array.from({ length: game.hands }, (_, at) =>
        formatCards(deck.slice(2 * at, 2 * at + 2)),
      ),
    }));
    for (const deal of [...deals, ...richDeals(game.hands)]) {
      expect(mostPaidOn(game, deal)).toBeLessThanOrEqual(ceiling);
    }
    expect(replay(game, largestRound(game)).settle().winAmount).toBe(found);
  };
  check([games, fc.array(cards, { minLength: 5, maxLength: 5 })], holds, 150);
});

describe.each([2, 3, 4, 5, 6])('%i hands', (hands) => {
  const everyStage = gameOf({ hands, activeBettingStages: BETTING_STAGES });

  test('Round gives each shipped deal its winners and their counts', () => {
    for (const deal of richDeals(hands)) {
      const round = roundOf(everyStage, deal);
      const offers = [];
      for (; round.stage !== 'RIVER'; round.advance()) offers.push(round.offers());
      expect(deal.winners).toEqual(
        round.settle().winners.map((handIndex) => {
          return { handIndex, counts: offers.map((each) => each[handIndex].count) };
        }),
      );
    }
  });

  test.each(['POST-FLOP', 'TURN'])('a deal comes within 1% of the ceiling at %s', (stage) => {
    const game = gameOf({ hands, rounding: 'ladder', activeBettingStages: [stage] });
    const { ceiling, found } = maxRoundWinOf(game);
    expect(found).toBeGreaterThan(0.99 * ceiling);
  });

  test.each(BETTING_STAGES)('a hand wins at the top price of %s', (stage) => {
    const top = topPriceRound(everyStage, stage);
    const round = replay(everyStage, top);
    expect(round.settle().winAmount).toBe(top.pays);
    expect(round.bets[0].oddsAtBet).toBeCloseTo(top.odds, 9);
    if (stage === 'ANTE-BET' || (stage === 'PRE-FLOP' && hands > 4)) return;
    const fewest = hands > 4 ? 1 : exactTable({ hands, stage }).counts.find((count) => count > 0);
    expect(top.odds).toBeCloseTo((0.97 * boardsAt(stage, hands)) / fewest, 9);
  });
});

test("a pay table's top price is reached wherever it stands", () => {
  const rows = [
    [1, 300, 2],
    [301, 301, 50],
    [302, 700, 1.1],
  ];
  const game = gameOf({ payTable: rowsOf(4, 'POST-FLOP', rows) });
  const top = topPriceRound(game, 'POST-FLOP');
  expect(top.odds).toBe(50);
  expect(replay(game, top).settle().winAmount).toBe(250_000);
});
