import { statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { describe, expect, it } from 'vitest';
import { checkTable } from '../../../dist/audit/odds-table/check.js';
import { LEAST_BYTES, withCountingThread } from '../../../dist/audit/odds-table/count-ahead.js';
import { SharedCounts } from '../../../dist/audit/odds-table/shared-counts.js';
import { parseCards } from '../../../dist/poker/cards/notation.js';
import { scratchFiles } from '../../files/scratch.js';
import { csvOf, LADDER, recordsOf, tableText } from '../samples.js';

const save = scratchFiles();
const dealOf = (hole) => ({ hands: hole.length / 4, cards: Uint8Array.from(parseCards(hole)) });

// The published counts of 1,712,304 boards: aces win 1,410,336, kings win 292,660, and 9,308 tie.
const ACES_AND_KINGS = { counts: [1_419_644, 301_968], outright: [1_410_336, 292_660] };
const KINGS_AND_ACES = { counts: [301_968, 1_419_644], outright: [292_660, 1_410_336] };
const DEALS = [dealOf('AsAhKsKh'), dealOf('KsKhAsAh')];

describe('deals that two threads share', () => {
  it('come with their own counts once they are counted, and with none before', () => {
    const shared = SharedCounts.of([DEALS[1], ...DEALS], true);
    expect(shared.take()).toBeUndefined();
    new SharedCounts(shared.words).countFromTheLast();
    expect([shared.take(), shared.take()]).toEqual([ACES_AND_KINGS, KINGS_AND_ACES]);
  });

  it('have no outright wins unless those are needed', () => {
    const shared = SharedCounts.of(DEALS, false);
    shared.countFromTheLast();
    expect(shared.take()).toEqual({ counts: ACES_AND_KINGS.counts });
  });
});

const rows = recordsOf(await tableText('csv', { deals: 500, hands: 6 })).map((row) => ({
  ...row,
  note: 'x'.repeat(300),
}));

describe('a second thread', () => {
  it('is not started for a small file, or for one that is not there', async () => {
    for (const path of [save(csvOf(rows.slice(0, 24))), 'no such file']) {
      expect(await withCountingThread(path, async (thread) => thread)).toBeUndefined();
    }
  });

  it.skipIf(availableParallelism() < 2)('counts for a large file', async () => {
    await withCountingThread(save(csvOf(rows)), async (thread) => {
      const ask = async () => {
        const shared = SharedCounts.of(DEALS, true);
        thread.postMessage(shared.words);
        await new Promise((done) => setTimeout(done, 20));
        return shared.take();
      };
      await expect.poll(ask, { timeout: 20_000 }).toEqual(ACES_AND_KINGS);
    });
  });

  it('leaves each finding on its own line, and the figures as they are without it', async () => {
    const wrong = rows.map((row) => ({ ...row }));
    const preFlop = [...wrong.keys()].filter((index) => wrong[index].stage === 'PRE-FLOP');
    const places = preFlop.filter((_, at) => at % 97 === 0);
    for (const index of places) wrong[index].ties++;
    wrong[preFlop.at(-40)].hands = 'AsAs 2c2d 3c3d 4c4d 5c5d 6c6d';
    const large = save(csvOf(wrong));
    const small = save(csvOf(wrong.map((row) => ({ ...row, note: 'x' }))), 'small');
    expect([large, small].map((path) => statSync(path).size >= LEAST_BYTES)).toEqual([true, false]);

    const { file, provenance, ...found } = await checkTable(large, LADDER);
    expect(found.mismatches.map(({ line }) => line)).toEqual(
      [...places, preFlop.at(-40)].map((index) => index + 2).sort((a, b) => a - b),
    );
    expect(await checkTable(small, LADDER)).toMatchObject(found);
  });
});
