import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../dist/core/errors.js';
import { LEAF_ROUNDS } from '../../dist/core/job.js';
import { readCheckpoint } from '../../dist/runner/checkpoint.js';
import { WindowedRunner } from '../../dist/runner/runner.js';
import { withRunFolder } from '../../dist/runner/saved-run.js';
import { withThreads } from '../../dist/runner/threads.js';
import { scratch } from '../support/cli.js';
import { contentsOf } from './folders.js';
import { GAME_JOBS, hedgeemCell, sumBelow, sumExecutor, sumJob } from './jobs.js';

const ROUNDS = 10 * LEAF_ROUNDS + 5;
const checkpointIn = (folder) => join(folder, 'checkpoint.json');

function run(folder, options, { job = sumJob(ROUNDS), before } = {}) {
  return withRunFolder(folder, options, async (saved) => {
    const tally = await saved.tally(new WindowedRunner(sumExecutor(before)), job);
    await saved.writeReports({ 'sum.txt': String(tally) });
    return tally;
  });
}

const crashAt = (leaf) => (block) => {
  if (block.first >= leaf * LEAF_ROUNDS) throw new Error('crash');
};

async function brokenRun(job) {
  const folder = scratch();
  await expect(run(folder, {}, { job, before: crashAt(3) })).rejects.toThrow('crash');
  return folder;
}

async function expectRefusal(folder, options, reason, job) {
  const before = contentsOf(folder);
  const error = await run(folder, options, { job }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(reason);
  expect(contentsOf(folder)).toEqual(before);
}

describe('a saved run', () => {
  it('leaves only its reports', async () => {
    const folder = scratch();
    await run(folder, {});
    expect(contentsOf(folder)).toEqual({ 'sum.txt': String(sumBelow(ROUNDS)) });
  });

  it('resumes after a crash without repeating a block, even with blocks of a new size', async () => {
    const folder = await brokenRun();
    const firsts = [];
    const job = sumJob(ROUNDS, { blockRounds: 4 * LEAF_ROUNDS });
    const before = ({ first }) => firsts.push(first / LEAF_ROUNDS);
    expect(await run(folder, { resume: true }, { job, before })).toBe(sumBelow(ROUNDS));
    expect(firsts).toEqual([3, 7]);
    expect(readdirSync(folder)).toEqual(['sum.txt']);
  });

  it('records its seed before any work, and saves while it waits for a block', async () => {
    const folder = scratch();
    const saved = () => readCheckpoint(checkpointIn(folder));
    const before = async ({ first }) => {
      if (first === 0) expect(saved().job.spec.seed).toBe('sum');
      while (first === 2 * LEAF_ROUNDS && saved().nextRound < first) await sleep(5);
    };
    expect(await run(folder, { saveEveryMs: 5 }, { before })).toBe(sumBelow(ROUNDS));
  });

  it('keeps the finished tally when the reports cannot be written', async () => {
    const folder = scratch();
    const failing = withRunFolder(folder, {}, async (saved) => {
      await saved.tally(new WindowedRunner(sumExecutor()), sumJob(ROUNDS));
      await saved.writeReports({ 'no-folder/sum.txt': '' });
    });
    await expect(failing).rejects.toThrow('cannot write it');
    expect(await run(folder, { resume: true }, { before: crashAt(0) })).toBe(sumBelow(ROUNDS));
  });

  it('never saves a half-merged tally', async () => {
    const folder = await brokenRun();
    const before = contentsOf(folder);
    let merges = 0;
    const merge = (total, block) => (++merges < 2 ? total + block : JSON.parse('torn'));
    const job = sumJob(ROUNDS, { merge });
    await expect(run(folder, { resume: true }, { job })).rejects.toThrow('torn');
    expect(contentsOf(folder)).toEqual(before);
  });

  it('leaves no folder when it fails before its first block', async () => {
    const out = join(scratch(), 'reports');
    await expect(run(join(out, 'new'), {}, { before: crashAt(0) })).rejects.toThrow('crash');
    expect(existsSync(out)).toBe(false);
  });

  it('starts at round 0, and says so, when there is nothing to resume', async () => {
    const said = [];
    const options = { resume: true, notify: (message) => said.push(message) };
    expect(await run(scratch(), options)).toBe(sumBelow(ROUNDS));
    expect(said).toEqual([expect.stringContaining('so the run starts at round 0')]);
  });
});

describe('a checkpoint', () => {
  it('is discarded only by --restart', async () => {
    const folder = await brokenRun();
    await expectRefusal(folder, {}, 'Add --resume to continue it, or --restart to discard it');
    expect(await run(folder, { restart: true }, { job: sumJob(9) })).toBe(36n);
  });

  it.each([
    ['cut short', (text) => text.slice(0, -20), 'it is cut short'],
    ['emptied', () => '', 'it is cut short'],
    ['with a digit changed', (text) => text.replace('"$bigint":"7', '"$bigint":"8'), 'has changed'],
    ['moved on', (text) => text.replace('12288', '16384'), 'has changed'],
    ['of some other program', () => 'null', 'it holds no saved run'],
    ['from the future', (text) => text.replace(':3,', ':4,'), 'reads up to 3. Upgrade'],
  ])('is refused and left in place when %s', async (_, damage, reason) => {
    const folder = await brokenRun();
    writeFileSync(checkpointIn(folder), damage(readFileSync(checkpointIn(folder), 'utf8')));
    await expectRefusal(folder, { resume: true }, reason);
  });

  const spec = { seed: 'a', cells: [hedgeemCell, hedgeemCell] };
  it.each([
    [{ kind: 'ring' }, 'the game was "sum" and is now "ring"'],
    [{ rounds: 5 }, `rounds was ${ROUNDS} and is now 5`],
    [{ spec: { ...spec, seed: 'b' } }, 'seed was "a" and is now "b"'],
    [{ spec: { ...spec, cells: [hedgeemCell] } }, 'the cell count was 2 and is now 1'],
    [
      { spec: { ...spec, cells: [hedgeemCell, { ...hedgeemCell, houseMargin: 0.05 }] } },
      'in cell 2, houseMargin was 0.03 and is now 0.05',
    ],
  ])('of another scenario is refused with the difference: %#', async (change, reason) => {
    const folder = await brokenRun(sumJob(ROUNDS, { spec }));
    await expectRefusal(folder, { resume: true }, reason, sumJob(ROUNDS, { spec, ...change }));
  });

  // Never regenerate these files: users hold ones like them.
  it.each([
    ['hedgeem', 1],
    ['hedgeem', 2],
    ['ring', 1],
  ])('of %s in format %i still resumes', async (game, format) => {
    const folder = scratch();
    const fixture = new URL(`../fixtures/checkpoints/${game}-${format}.json`, import.meta.url);
    copyFileSync(fixture, checkpointIn(folder));
    const job = GAME_JOBS[game]();
    await withThreads(1, async (runner) => {
      const resumed = await withRunFolder(folder, { resume: true }, (saved) => {
        expect(saved.resumed.nextRound).toBe(2 * LEAF_ROUNDS);
        return saved.tally(runner, job);
      });
      const same = GAME_JOBS[game]({
        netFromRound: format === 1 ? 2 * LEAF_ROUNDS : 0,
        spreadFromRound: 2 * LEAF_ROUNDS,
      });
      expect(resumed).toEqual(await runner.tally(same));
    });
  });
});
