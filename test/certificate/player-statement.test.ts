import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  betRangeOf,
  describeRange,
  playerStatement,
} from '../../dist/certificate/player-statement.js';
import { chancesAt } from '../../dist/hedgeem/exact/chances.js';
import { betBounds } from '../../dist/hedgeem/returns/extremes.js';
import { playRound } from '../../dist/hedgeem/rules/play-round.js';
import { Round } from '../../dist/hedgeem/rules/round.js';
import { BETTING_STAGES } from '../../dist/hedgeem/rules/stages.js';
import { PICKS } from '../../dist/hedgeem/rules/strategy.js';
import { gameOf } from '../../dist/hedgeem/settings/declared-game.js';
import { formatCards } from '../../dist/poker/cards/notation.js';
import { cardsFrom, check, DECK } from '../support/arbitraries.js';
import { IN_POUNDS, simulateHere, sum } from '../support/simulation.js';

function statementOf(keys) {
  const cells = simulateHere({ rounds: 200, ...keys });
  return { cells, statement: playerStatement(cells, cells) };
}

/** The range and the stakes, read from the sentence as a player would. */
function claimOf(statement) {
  const claim = /from ([\d.]+)% to ([\d.]+)%, at stakes of (\S+)p to (\S+)p in steps of (\S+)p/;
  const figures = claim.exec(statement).slice(1);
  const [low, high, least, most, step] = figures.map((text) => Number(text.replaceAll(',', '')));
  const stakes = Array.from({ length: (most - least) / step + 1 }, (_, at) => least + at * step);
  return { stakes, holds: (rtp) => 100 * rtp >= low - 1e-9 && 100 * rtp <= high + 1e-9 };
}

describe('the line for players', () => {
  it('gives the range of a single bet, rounded outwards', () => {
    expect(statementOf({ rounding: 'nearest:0.1', ...IN_POUNDS }).statement).toContain(
      'ranges from 92.82% to 101.55%, at stakes of 100p to 5,000p in steps of 100p.',
    );
  });

  it('gives the RTP of each game, and says how far a short run may be out', () => {
    const { statement } = statementOf({ rounds: 20_000, sweep: { houseMargin: ['3%', '5%'] } });
    expect(statement).toMatch(/is 95.00% to 97.00% when .* at 100p, depending/);
    expect(statementOf({ hands: 5, rounding: 'ladder' }).statement).toMatch(
      /give or take 0\.[3-6]\d points/,
    );
  });

  it('gives the exact RTP, however short the run', () => {
    const [short, long] = [1, 5000].map((rounds) =>
      statementOf({ hands: 3, rounding: 'ladder', rounds }),
    );
    expect(short.statement).toMatch(/is 9\d\.\d\d% when/);
    expect(short.statement).toBe(long.statement);
  });

  it('is left out if there were too few bets', () => {
    expect(statementOf({ hands: 5, rounds: 29 }).statement).toBeNull();
    expect(statementOf({ stake: 6000 }).statement).toBeNull();
  });

  it('holds the true return at ANTE-BET, whose price rests on an estimate', () => {
    const keys = {
      hands: 2,
      activeBettingStages: 'ANTE-BET',
      stake: 100_000,
      minStake: 100_000,
      maxStakePerHand: 100_000,
    };
    const { cells, statement } = statementOf(keys);
    // Counted over every deal of two hands.
    const trueChance = 361813908277 / 695345250600;
    const trueReturn = (trueChance * cells[0].topAward.payout) / 100_000;
    expect(trueReturn).toBeGreaterThan(betBounds(cells[0]).bestBet.rtp);
    expect(betRangeOf(cells).high).toBeCloseTo(trueReturn, 14);
    expect(claimOf(statement).holds(trueReturn)).toBe(true);
  });
});

const games = fc.record({
  hands: fc.integer({ min: 2, max: 6 }),
  activeBettingStages: fc.subarray([...BETTING_STAGES], { minLength: 1 }),
  houseMargin: fc.integer({ min: -50, max: 200 }).map((tenths) => `${tenths / 10}%`),
  rounding: fc.constantFrom('none', 'ladder', 'nearest:0.1', 'nearest:0.5', 'floor:0.01'),
  maxOdds: fc.constantFrom(null, null, 4.75, 50),
  stake: fc.constantFrom(1, 5, 25, 100, 333),
  stakeStep: fc.constantFrom(1, 7, 25),
  steps: fc.integer({ min: 0, max: 25 }),
});

const strategies = fc.record(
  {
    pick: fc.constantFrom(...PICKS),
    minOdds: fc.constantFrom(1.5, 3),
    minValue: fc.constantFrom(0.9, 0.97, 1),
  },
  { requiredKeys: ['pick'] },
);

/** `Round` knows only the sampled chance that the ANTE-BET price rests on. */
const trueOverPriced = ({ hands }, stage) =>
  stage === 'ANTE-BET' && hands <= 4 ? chancesAt(hands, stage).correction.toNumber() : 1;

/** The return of every bet that the readable rules take on this deal, at each of these stakes. */
function betReturns(cell, cards, stakes) {
  const hands = Array.from({ length: cell.hands }, (_, at) => cards.slice(2 * at, 2 * at + 2));
  const board = formatCards(cards.slice(-5));
  const round = new Round({
    ...gameOf(cell),
    hands: hands.map((hand) => formatCards(hand)),
    board,
  });
  return BETTING_STAGES.flatMap((stage) => {
    const open = round.offers().filter(({ odds }) => odds !== null);
    const returns = open.flatMap(({ handIndex, count, boards }) =>
      stakes.map((stake) => (count * round.payoutIfWon(handIndex, stake)) / (boards * stake)),
    );
    round.advance();
    return returns.map((rtp) => rtp * trueOverPriced(cell, stage));
  });
}

it('no bet and no strategy, priced by Round, lies outside the stated range', () => {
  const deals = fc.array(cardsFrom(DECK, 17), { minLength: 8, maxLength: 8 });
  const tried = { bets: 0, strategies: 0 };
  check(
    [games, deals, strategies, fc.nat()],
    ({ steps, ...keys }, decks, strategy, choice) => {
      const maxStakePerHand = keys.stake + steps * keys.stakeStep;
      const { cells, statement } = statementOf({
        ...keys,
        minStake: keys.stake,
        maxStakePerHand,
        rounds: 64,
      });
      fc.pre(statement !== null);
      const { stakes, holds } = claimOf(statement);
      const returns = decks.flatMap((cards) => betReturns(cells[0], cards, stakes));
      expect(returns.filter((rtp) => !holds(rtp))).toEqual([]);
      tried.bets += returns.length;

      const player = { ...cells[0], strategy, stake: stakes[choice % stakes.length] };
      const bets = decks.flatMap((_, round) => playRound(`${choice}`, player, round).bets);
      if (bets.length === 0) return;
      const paid = sum(
        bets.map(({ expectedPayout, stage }) => expectedPayout * trueOverPriced(player, stage)),
      );
      expect(holds(paid / (bets.length * player.stake))).toBe(true);
      tried.strategies++;
    },
    60,
  );
  expect(tried.bets).toBeGreaterThan(20_000);
  expect(tried.strategies).toBeGreaterThan(30);
});

describe('under a cap', () => {
  /** What these bets return on average, over every river that the four board cards leave. */
  function returnOf(game, cards, bets) {
    const seen = cards.slice(0, 2 * game.hands + 4);
    const hands = Array.from({ length: game.hands }, (_, at) =>
      formatCards(seen.slice(2 * at, 2 * at + 2)),
    );
    const rounds = DECK.filter((card) => !seen.includes(card)).map((river) => {
      const round = new Round({
        ...game,
        hands,
        board: formatCards([...seen.slice(-4), river]),
        credits: 1e6,
      });
      while (round.stage !== 'TURN') round.advance();
      for (const [hand, stake] of bets) round.place(hand % game.hands, stake);
      return {
        staked: sum(round.bets.map(({ stakeAmount }) => stakeAmount)),
        paid: round.settle().winAmount,
      };
    });
    return sum(rounds.map(({ paid }) => paid)) / sum(rounds.map(({ staked }) => staked));
  }

  it('no way of betting, settled by Round on every river, lies outside the stated range', () => {
    const capped = fc.record({
      hands: fc.integer({ min: 2, max: 5 }),
      rounding: fc.constantFrom('none', 'ladder', 'nearest:0.5'),
      maxOdds: fc.constantFrom(null, 6),
      maxStakePerHand: fc.constantFrom(100, 500),
      maxWin: fc.constantFrom(150, 700, 3000, 12_000),
    });
    const bets = fc.array(fc.tuple(fc.nat(5), fc.constantFrom(25, 75, 100, 500)), {
      minLength: 2,
      maxLength: 8,
    });
    const toTheLimit = (stake) => [0, 1, 2, 3, 4].map((hand) => [hand, stake]);
    let cut = 0;
    check(
      [capped, cardsFrom(DECK, 14), bets],
      (keys, cards, chosen) => {
        const { cells, statement } = statementOf({ ...keys, activeBettingStages: 'TURN' });
        const { holds } = claimOf(statement);
        const game = gameOf(cells[0]);
        for (const way of [chosen, toTheLimit(keys.maxStakePerHand)]) {
          const rtp = returnOf(game, cards, way);
          if (Number.isNaN(rtp)) continue;
          expect(holds(rtp), `${rtp}: ${statement}`).toBe(true);
          if (rtp < returnOf({ ...game, maxWin: null }, cards, way)) cut++;
        }
      },
      40,
    );
    expect(cut).toBeGreaterThan(20);
  });

  it('holds three long shots that win together, which return less than any bet alone', () => {
    const { cells, statement } = statementOf({ rounding: 'ladder', maxWin: 1_000_000 });
    // With 9s8s 2c3d 4c5d 6c7d on AsKsQs, three hands are at 700, and only JsTs of 820 boards pays them.
    const together = 1_000_000 / 820 / (3 * 5000);
    expect(together).toBeLessThan(cells[0].worstBet.rtp);
    expect(claimOf(statement).holds(together)).toBe(true);
    expect(statement).toContain('A round pays at most £10,000.00.');
  });
});

it('a printed interval holds the true one, and so the printed figure', () => {
  expect(describeRange({ low: 0.969998, high: 0.969999 })).toBe('96.999% to 97.000%');
  expect(describeRange({ low: 0.91331, high: 0.9134 })).toBe('91.331% to 91.340%');
});
