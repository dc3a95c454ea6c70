import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as main from '../../dist/index.js';
import { evaluate, gameRecord, InputError, odds, Round } from '../../dist/odds.js';
import { formatCards } from '../../dist/poker/cards/notation.js';
import { cardsFrom, check, DECKS } from '../support/arbitraries.js';
import { scoreBest } from '../support/brute-force.js';
import { cli } from '../support/cli.js';

const DEAL = { hands: ['AsKd', 'QhQc', '8c8d'], board: '2h7d9c3sKh' };
const ROW = { hands: 3, stage: 'POST-FLOP', boards: 903, fromCount: 1, toCount: 902, odds: 2 };

function onTheFlop(options = {}) {
  const round = new Round({ ...DEAL, ...options });
  while (round.stage !== 'POST-FLOP') round.advance();
  return round;
}

describe('evaluate', () => {
  test.each([
    ['7c5d4h3s2c', 'high-card', 'Seven high'],
    ['6c6dAhKs2c', 'pair', 'Pair of Sixes'],
    ['2c2dTcTdKcKdAs', 'two-pair', 'Two pair, Kings and Tens'],
    ['2c2d2hAsKd', 'three-of-a-kind', 'Three of a kind, Twos'],
    ['Ac2d3h4s5cKd', 'straight', 'Straight, Five high'],
    ['TcJdQhKsAc', 'straight', 'Straight, Ace high'],
    ['2h4h6h8hJhAsAd', 'flush', 'Flush, Jack high'],
    ['3c3d3hAcAdAh2s', 'full-house', 'Full house, Aces over Threes'],
    ['9c9d9h9sAcAdAh', 'four-of-a-kind', 'Four of a kind, Nines'],
    ['Ac2c3c4c5c6d', 'straight-flush', 'Straight flush, Five high'],
    [['A♠ K♠', 'qs', 'Js 10s'], 'straight-flush', 'Royal flush'],
  ])('%s', (cards, category, description) => {
    expect(evaluate(cards)).toMatchObject({ category, description });
  });

  test.each(Object.keys(DECKS))('orders hands as the rules of poker do: %s', (deck) => {
    const ordersAlike = (cards) => {
      const [a, b] = [cards.slice(0, 7), cards.slice(3)];
      const [first, second] = [a, b].map((hand) => evaluate(formatCards(hand)).strength);
      expect(Math.sign(first - second)).toBe(Math.sign(scoreBest(a) - scoreBest(b)));
    };
    check([cardsFrom(DECKS[deck], 9)], ordersAlike, 100);
  });

  test.each([
    ['AsKdQhJc', /5 to 7 cards, not of 4/],
    ['AsKdQhJc2c3c4c5c', /not of 8/],
    ['AsAsQhJc2c', /As appears twice/],
    [[1, 2, 3, 4, 5], /expected cards as text/],
  ])('refuses %s', (cards, message) => expect(() => evaluate(cards)).toThrow(message));
});

test.each([
  ['--margin 2.5%', { houseMargin: 0.025 }],
  ['--rounding ladder --max-odds 30', { rounding: 'ladder', maxOdds: 30 }],
])('gameRecord is what table generate writes with %s', (flags, pricing) => {
  const run = cli(`table generate --deals 20 --seed 1 --workers 1 --out games.jsonl ${flags}`);
  const lines = run.read('games.jsonl').trim().split('\n');
  expect(lines).toHaveLength(20);
  for (const [round, line] of lines.entries()) {
    const game = { ...main.deal({ seed: 1, round }), gameId: `${round + 1}`, ...pricing };
    expect(JSON.stringify(gameRecord(game))).toBe(line);
  }
});

test('gameRecord closes a stage with no prices, and refuses a game with none at all', () => {
  const { handStageInfoList } = gameRecord({ ...DEAL, payTable: [ROW] });
  const open = handStageInfoList.filter(({ oddsRounded }) => oddsRounded > 0);
  expect(open.map(({ gameState }) => gameState)).toEqual(Array(3).fill('STATUS_FLOP'));
  const twoHands = { ...DEAL, hands: DEAL.hands.slice(1), payTable: [ROW] };
  expect(() => gameRecord(twoHands)).toThrow(/no rows for 2 hands/);
});

test("design's rows go straight into odds, Round and rtp", async () => {
  const game = { hands: 3, activeBettingStages: ['TURN'] };
  const [{ rows: payTable, fraction }] = (await main.design(game, { targetRtp: '95%' })).stages;
  expect((await main.rtp(game, { payTable })).cells[0].fraction).toBe(fraction);
  // AsKd wins with any of three aces and three kings.
  const due = payTable.find((row) => row.fromCount <= 6 && 6 <= row.toCount).odds;
  for (const entry of [main, { odds, Round }]) {
    expect(entry.odds(DEAL.hands, { board: '2h7d9c3s', payTable }).hands[0].oddsRounded).toBe(due);
    const round = new entry.Round({ ...game, ...DEAL, payTable });
    while (round.stage !== 'TURN') round.advance();
    expect(round.offers()[0].odds).toBe(due);
  }
});

test('a pay table is never a path here', () => {
  expect(() => odds(DEAL.hands, { payTable: 'pay.csv' })).toThrow(/^payTable: expected a list/);
});

test('a round that is sent as JSON holds no unseen card', () => {
  const sent = (board) => JSON.stringify(onTheFlop({ board }));
  expect(sent('2h7d9c3sKh')).toBe(sent('2h7d9c4s5s'));
});

test('a hand that is named by text takes no bet', () => {
  const round = onTheFlop();
  expect(round.place('0', 100)).toEqual({ accepted: false, reason: 'there is no hand "0"' });
  expect(() => round.cancel('0')).toThrow(InputError);
});

describe('bad input throws an InputError, and nothing else', () => {
  const ODD = [
    Symbol('odd'),
    () => 1,
    Object.create(null),
    new Array(2),
    'length',
    'a\0b',
    Number.NaN,
  ];
  const any = fc.oneof(
    fc.constantFrom(...ODD),
    fc.anything({ withBigInt: true, withDate: true, withMap: true, withTypedArray: true }),
  );
  const nested = any.chain((value) =>
    fc.constantFrom(
      value,
      value,
      [value],
      { TURN: value },
      [{ step: value }],
      [{ ...ROW, odds: value }],
      [{ ...ROW, hands: value }],
    ),
  );
  const withEach = (keys, call) => (value) => keys.map((key) => () => call({ [key]: value }));
  const PRICING = ['board', 'houseMargin', 'rounding', 'maxOdds', 'payTable'];
  const ROUND = ['hands', 'activeBettingStages', 'credits', 'minStake', 'maxWin', ...PRICING];

  test.each(
    Object.entries({
      'whole arguments': (value) =>
        [
          evaluate,
          gameRecord,
          odds,
          main.deal,
          (given) => odds(DEAL.hands, given),
          (given) => new Round(given),
        ].map((call) => () => call(value)),
      odds: withEach([...PRICING, 'oddsFormat'], (options) =>
        main.odds(DEAL.hands, { board: '2h7d9c', ...options }),
      ),
      gameRecord: withEach(['hands', 'gameId', ...PRICING], (options) =>
        gameRecord({ ...DEAL, ...options }),
      ),
      Round: withEach(ROUND, (options) => new Round({ ...DEAL, ...options }).settle()),
      "a round's methods": (value) =>
        ['place', 'payoutIfWon', 'cancel'].flatMap((method) => [
          () => onTheFlop()[method](value, 100),
          () => onTheFlop()[method](0, value),
        ]),
    }),
  )('%s', (_, callsWith) => {
    let refusals = 0;
    const throwsNoOther = (value) => {
      for (const call of callsWith(value)) {
        try {
          call();
        } catch (error) {
          if (!(error instanceof main.InputError)) throw error;
          refusals++;
        }
      }
    };
    check([nested], throwsNoOther, 200);
    expect(refusals).toBeGreaterThan(200);
  });
});
