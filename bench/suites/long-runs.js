// Checkpoints and the cluster. It needs redis-server on the PATH.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { LEAF_ROUNDS } from '../../dist/core/job.js';
import { writeFile } from '../../dist/files/write.js';
import { readScenario } from '../../dist/hedgeem/settings/scenario.js';
import { simulationJob } from '../../dist/hedgeem/simulate/job.js';
import { specSchemas } from '../../dist/jobs.js';
import { checkpointText, readCheckpoint } from '../../dist/runner/checkpoint.js';
import { parseAddress } from '../../dist/runner/cluster/address.js';
import { clusterBlockRounds, connectCluster } from '../../dist/runner/cluster/coordinator.js';
import { withExecutor } from '../../dist/runner/runner.js';
import { SAVE_EVERY_MS, withRunFolder } from '../../dist/runner/saved-run.js';
import { ThreadPool, withThreads } from '../../dist/runner/threads.js';
import { openScenario } from '../../dist/settings/source.js';
import { BIN, QUICK, race, report, runCli, secondsFor, withScratch } from '../measure.js';

const ROUNDS = QUICK ? 2e6 : 5e7;
/** At their usual rate, checkpoints cost far less than a run's time varies by. */
const HASTE = 20;
const SWEEP_CELLS = 100;

function jobOf(cellCount, rounds) {
  const [usual] = readScenario(openScenario()).cells;
  const cells = Array.from({ length: cellCount }, (_, index) => ({
    ...usual,
    houseMargin: (300 + index) / 10_000,
  }));
  return simulationJob({ seed: 'bench', rounds, cells });
}

async function checkpointCost(folder) {
  await withThreads(2, async (runner) => {
    const job = jobOf(1, ROUNDS / 5);
    await runner.tally(jobOf(1, 1e6));
    const options = { restart: true, saveEveryMs: SAVE_EVERY_MS / HASTE };
    const { ratio } = await race(
      {
        plain: () => runner.tally(job),
        saved: () => withRunFolder(folder, options, (run) => run.tally(runner, job)),
      },
      15,
    );
    const added = (ratio('saved', 'plain') - 1) * 100;
    report('checkpoints: time added to a run', added / HASTE, {
      unit: '%',
      atMost: 2,
      detail: `${added.toFixed(1)}% when saved ${HASTE} times as often`,
    });
    const sweep = jobOf(SWEEP_CELLS, ROUNDS / 10);
    const state = { job: sweep, nextRound: sweep.rounds, tally: await runner.tally(sweep) };
    const { save } = await race({
      save: () => writeFile(join(folder, 'a'), checkpointText(state)),
    });
    report(
      `one save of ${SWEEP_CELLS} cells, of the time between saves`,
      (save * 1e5) / SAVE_EVERY_MS,
      {
        unit: '%',
        atMost: 2,
        detail: `${(save * 1000).toFixed(1)} ms`,
      },
    );
  });
}

/** Pre-flop, so that both runs are still going at their first save. */
async function startOf(rounds, folder) {
  const out = join(folder, rounds);
  const path = join(out, 'checkpoint.json');
  const args = [
    'simulate',
    '--rounds',
    rounds,
    '--stages',
    'PRE-FLOP',
    '--workers',
    '2',
    '--cluster=',
  ];
  const child = spawn(process.execPath, [BIN, ...args, '--out', out], { stdio: 'ignore' });
  const until = async (isReady) => {
    while (child.exitCode === null && !isReady()) await sleep(5);
  };
  try {
    const seconds = await secondsFor(() => until(() => existsSync(path)));
    await until(() => readCheckpoint(path).nextRound > 0);
    const megabytes = Number(execFileSync('ps', ['-o', 'rss=', '-p', String(child.pid)])) / 1024;
    return { seconds, megabytes, bytes: statSync(path).size };
  } finally {
    await stop(child);
  }
}

async function startingCost(folder) {
  const [short, long] = [await startOf('1e7', folder), await startOf('1e12', folder)];
  for (const [name, key, unit] of [
    ['time to start', 'seconds', 's'],
    ['memory', 'megabytes', 'MB'],
    ['checkpoint size', 'bytes', 'bytes'],
  ]) {
    const [a, b] = [long, short].map((start) => Number(start[key].toPrecision(3)));
    const detail = `${a} against ${b} ${unit}`;
    report(`10^12 rounds against 10^7: ${name}`, long[key] / short[key], { detail });
  }
}

function stop(child) {
  return child.kill() ? once(child, 'close') : undefined;
}

async function withCluster(folder, work) {
  const children = [];
  const start = (program, args, readyText) =>
    new Promise((resolve, reject) => {
      const child = spawn(program, args, { cwd: folder });
      children.unshift(child);
      child.on('error', reject).on('exit', () => reject(new Error(`${program} ended`)));
      for (const stream of [child.stdout, child.stderr]) {
        stream.on('data', (text) => text.includes(readyText) && resolve());
      }
    });
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const port = String(probe.address().port);
  await once(probe.close(), 'close');
  const url = `redis://127.0.0.1:${port}`;
  try {
    await start('redis-server', ['--bind', '127.0.0.1', '--port', port, '--save', ''], 'Ready');
    const worker = [BIN, 'worker', '--cluster', url, '--workers', '1'];
    await Promise.all([1, 2].map(() => start(process.execPath, worker, 'Ready')));
    await work(url);
  } finally {
    for (const child of children) await stop(child);
  }
}

async function clusterSpeed(url, out) {
  const simulate = (...flags) =>
    runCli(['simulate', '--seed', 'bench', '--rounds', String(ROUNDS), '--out', out, ...flags]);
  const { local, cluster, ratio } = await race(
    {
      local: () => simulate('--cluster', '', '--workers', '2'),
      cluster: () => simulate('--cluster', url),
    },
    7,
  );
  report('two one-thread workers against two local threads', ratio('local', 'cluster') * 100, {
    unit: '%',
    atLeast: 85,
    detail: `${cluster.toFixed(2)} s against ${local.toFixed(2)} s`,
  });
}

function ownCpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

async function redisCpuSeconds(redis) {
  const figures = (await redis.info('cpu')).matchAll(/^used_cpu_(?:sys|user):([\d.]+)/gm);
  return [...figures].reduce((sum, [, seconds]) => sum + Number(seconds), 0);
}

/** How long a block of a long cluster run keeps a thread busy. */
function blockSeconds(job) {
  return withThreads(1, async (runner) => {
    const blockRounds = clusterBlockRounds(job);
    const block = () => runner.tally({ ...job, rounds: blockRounds, blockRounds });
    await block();
    return (await race({ block })).block;
  });
}

/** A block costs the coordinator the same at any size, so the smallest stand in for a big cluster. */
async function coordinatorCost(url, cellCount) {
  const blocks = QUICK ? 200 : 3000;
  const job = jobOf(cellCount, 1e9);
  const small = { ...job, rounds: blocks * LEAF_ROUNDS, blockRounds: LEAF_ROUNDS };
  const { signal } = new AbortController();
  const options = {
    address: parseAddress(url),
    schemas: await specSchemas(),
    // A run that the workers refuse waits for ever, and only this says why.
    notify: console.error,
    signal,
  };
  const cluster = await connectCluster(new ThreadPool(1), options);
  const redis = new Redis(url);
  const [ownBefore, redisBefore] = [ownCpuSeconds(), await redisCpuSeconds(redis)];
  await withExecutor({ ...cluster, blockRoundsFor: undefined }, {}, (runner) =>
    runner.tally(small),
  );
  const own = (ownCpuSeconds() - ownBefore) / blocks;
  const server = ((await redisCpuSeconds(redis)) - redisBefore) / blocks;
  redis.disconnect();
  const seconds = await blockSeconds(job);
  report(`coordinator's CPU per block, ${cellCount}-cell run`, own * 1000, {
    unit: ' ms',
    detail: `Redis ${(server * 1000).toFixed(2)} ms`,
  });
  report('  projection: threads that it could keep busy', seconds / Math.max(own, server), {
    unit: '',
    detail: `a block takes ${(seconds * 1000).toFixed(0)} ms`,
  });
}

export function run() {
  return withScratch(async (folder) => {
    await checkpointCost(folder);
    await startingCost(folder);
    await withCluster(folder, async (url) => {
      await clusterSpeed(url, join(folder, 'reports'));
      for (const cellCount of [1, SWEEP_CELLS]) await coordinatorCost(url, cellCount);
    });
  });
}
