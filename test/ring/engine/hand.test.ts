import { setImmediate } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { Dealer } from '../../../dist/poker/cards/dealer.js';
import { formatCards } from '../../../dist/poker/cards/notation.js';
import { HoldemHand, playHand } from '../../../dist/ring/index.js';
import { deal } from '../support.js';

const caller = ({ toCall }) => ({ type: toCall > 0 ? 'call' : 'check' });

describe('playHand', () => {
  test('gives synchronous and asynchronous players one turn at a time', async () => {
    const events = [];
    const slow = async (view) => {
      events.push(`${view.seat} asked`);
      await setImmediate();
      events.push(`${view.seat} answered`);
      return caller(view);
    };
    const { stacks } = await playHand(deal([500, 500, 500]), [slow, caller, slow]);
    expect(stacks).toEqual([540, 480, 480]);
    const order = [2, 0, 0, 2, 0, 2, 0, 2];
    expect(events).toEqual(order.flatMap((seat) => [`${seat} asked`, `${seat} answered`]));
  });

  test('shows a player only their own cards and the board so far', async () => {
    const seen = [];
    const watcher = (view) => {
      seen.push(
        JSON.stringify(view)
          .match(/"[2-9TJQKA][cdhs]"/g)
          .join('')
          .replaceAll('"', ''),
      );
      return caller(view);
    };
    await playHand(deal([500, 500]), [caller, watcher]);
    expect(seen).toEqual(['KsKh', 'KsKh2c7d9h', 'KsKh2c7d9h3s', 'KsKh2c7d9h3s4d']);
  });

  test('a second action is refused while one is pending', async () => {
    const hand = deal([500, 500]);
    let answer;
    const first = hand.takeTurn(() => new Promise((resolve) => (answer = resolve)));
    expect(hand.act(1, { type: 'fold' }).reason).toBe('action-pending');
    expect((await hand.takeTurn(caller)).reason).toBe('action-pending');
    expect(hand.advance().accepted).toBe(false);
    await expect(playHand(hand, [caller, caller])).rejects.toThrow('seat 1 is still deciding');
    answer({ type: 'call' });
    expect(await first).toEqual({ accepted: true });
    expect([hand.turn, hand.pot]).toEqual([0, 40]);
  });

  test.each([
    ['answers illegally', () => ({ type: 'check' }), 'seat 1 cannot check with 10 to call'],
    ['fails', () => Promise.reject(new Error('connection lost')), 'connection lost'],
  ])('when a player %s, the hand waits at that turn', async (_, player, message) => {
    const hand = deal([500, 500]);
    await expect(playHand(hand, [caller, player])).rejects.toThrow(message);
    expect((await playHand(hand, [caller, caller])).stacks).toEqual([520, 480]);
  });

  test('needs a player for each seat', async () => {
    await expect(playHand(deal([500, 500]), [caller])).rejects.toThrow('2 seats need as many');
  });
});

describe('a new hand', () => {
  const table = { stacks: [500, 500, 500], smallBlind: 10, bigBlind: 20 };
  const holes = (options) => {
    const hand = new HoldemHand({ ...table, ...options });
    return table.stacks.flatMap((_, seat) => hand.holeCards(seat));
  };

  test('is dealt from its seed and round, or else afresh', () => {
    for (const [seed, round] of [
      ['a', 7],
      ['a', 63],
      ['b', 63],
      ['b', 64],
    ]) {
      const cards = new Dealer(seed).deal({ first: round, count: 1 }, 6);
      expect(holes({ seed, round }).join('')).toBe(formatCards(cards));
    }
    expect(holes({})).not.toEqual(holes({}));
  });

  test.each([
    [{ stacks: [500] }, 'the number of stacks: must be a whole number from 2 to 10, not 1'],
    [{ stacks: new Array(11).fill(500) }, 'from 2 to 10, not 11'],
    [{ stacks: [500, 0] }, 'stacks: must be a whole number from 1'],
    [{ smallBlind: 30 }, 'smallBlind: must be a whole number from 0 to 20, not 30'],
    [{ bigBlind: 20.5 }, 'bigBlind: must be a whole number'],
    [{ straddles: [20] }, 'straddles: must be a whole number from 21'],
    [{ straddles: [40, 80] }, 'the number of straddles'],
    [{ button: 3 }, 'button: must be a whole number from 0 to 2'],
    [{ rake: 5 }, 'rake: must be a fraction below 1'],
    [{ cards: { hands: ['AsKs', 'AsQs', '2c2d'], board: '3c4c5c6c7c' } }, 'As appears twice'],
    [{ cards: { hands: ['AsKs', 'JsQs', '2c2d'], board: '3c4c5c' } }, 'needs 5 cards, not 3'],
  ])('refuses %j', (options, message) => {
    expect(() => new HoldemHand({ ...table, ...options })).toThrow(message);
  });
});

test('a misspelt option is refused, and does not leave the rake uncapped', () => {
  const options = { stacks: [100, 100], smallBlind: 1, bigBlind: 2, rake: 0.05, rakecap: 1 };
  expect(() => new HoldemHand(options)).toThrow('Did you mean rakeCap?');
});
