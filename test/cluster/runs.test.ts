import { describe, expect, it } from 'vitest';
import { contentsOf } from '../runner/folders.js';
import {
  csvFilesOf,
  HURRIED,
  longRun,
  savedRounds,
  start,
  unbrokenCsvFiles,
} from '../runner/processes.js';
import { scratch } from '../support/cli.js';
import { startRedis, startWorker, startWorkers } from './redis-server.js';

function startRun(game, redis, out = scratch(), ...more) {
  const run = start(longRun(game).args(out, '--cluster', redis.url, ...more), HURRIED);
  return Object.assign(run, {
    out,
    isUnderWay: () => run.reaches(() => savedRounds(out) > 0),
    async expectLocalResult() {
      expect(await csvFilesOf(run, out)).toEqual(await unbrokenCsvFiles(game));
      expect(run.output + JSON.stringify(contentsOf(out))).not.toContain('hunter2');
    },
  });
}

const expectEmpty = async (redis) => expect(await redis.client.keys('*')).toEqual([]);

describe('a cluster gives the CSV files of a local run, and leaves nothing in Redis', () => {
  it('when both games share two workers', async () => {
    const redis = await startRedis();
    const workers = await startWorkers(redis.url);
    const runs = [startRun('hedgeem', redis), startRun('ring', redis)];
    await Promise.all(runs.map((run) => run.exit));
    await expectEmpty(redis);
    for (const run of runs) await run.expectLocalResult();
    for (const worker of workers) {
      expect(await worker.kill('SIGTERM')).toBe(143);
      expect(worker.output.match(/Left run \w+ after [1-9]/g)).toHaveLength(2);
      expect(worker.output).not.toContain('hunter2');
    }
  });

  it('when a worker is killed mid-block, and others join', async () => {
    const redis = await startRedis();
    const doomed = await startWorker(redis.url);
    const run = startRun('hedgeem', redis);
    await run.isUnderWay();
    await doomed.kill();
    expect(await redis.blocksIn('active')).toBeGreaterThan(0);
    await startWorkers(redis.url);
    await run.expectLocalResult();
    await expectEmpty(redis);
  });

  it('when a worker sleeps mid-block, and wakes after its blocks went to another', async () => {
    const redis = await startRedis();
    const sleeper = await startWorker(redis.url);
    const run = startRun('ring', redis);
    await run.isUnderWay();
    sleeper.kill('SIGSTOP');
    const [active] = await redis.queueKeys('active');
    const [held] = await redis.client.lrange(active, 0, 0);
    await startWorker(redis.url);
    await run.reaches(async () => (await redis.client.lpos(active, held)) === null);
    sleeper.kill('SIGCONT');
    await run.expectLocalResult();
    await expectEmpty(redis);
  });

  it.each(['hedgeem', 'ring'])('when Redis restarts empty during %s', async (game) => {
    const redis = await startRedis();
    await startWorkers(redis.url);
    const run = startRun(game, redis);
    await run.isUnderWay();
    await redis.kill();
    await run.says('Lost the connection');
    await redis.launch();
    await run.expectLocalResult();
    await expectEmpty(redis);
  });

  it('when Redis is emptied while it runs', async () => {
    const redis = await startRedis();
    await startWorkers(redis.url);
    const run = startRun('hedgeem', redis);
    await run.isUnderWay();
    await redis.client.flushall();
    await run.expectLocalResult();
    await expectEmpty(redis);
  });

  it.each(['hedgeem', 'ring'])('when the coordinator of %s is killed and resumed', async (game) => {
    const redis = await startRedis();
    await startWorkers(redis.url);
    const killed = startRun(game, redis);
    await killed.isUnderWay();
    expect(await killed.kill()).toBe('SIGKILL');
    const resumed = startRun(game, redis, killed.out, '--resume');
    await resumed.expectLocalResult();
    expect(resumed.output).toMatch(/Resuming at round [1-9]/);
    await expectEmpty(redis);
  });
});

describe('a certificate made on a cluster', () => {
  it('verifies on local threads and on the cluster, but not through a dead server', async () => {
    const redis = await startRedis();
    const worker = await startWorker(redis.url);
    const out = scratch();
    const game = '--margin 3% --rounding none --target 97% --rounds 3e5 --seed 1'.split(' ');
    const certify = start(['certify', ...game, '--out', out, '--cluster', redis.url]);
    await csvFilesOf(certify, out);
    expect(JSON.stringify(contentsOf(out))).not.toContain('hunter2');
    expect(await start(['verify', out]).exit).toBe(0);
    expect(await start(['verify', out, '--cluster', redis.url]).exit).toBe(0);
    expect(worker.output.match(/Joined run \w+: hedgeem, 300,000 rounds/g)).toHaveLength(2);
    await expectEmpty(redis);
    await redis.kill();
    expect(await start(['verify', out, '--cluster', redis.url]).exit).toBe(2);
  });
});
