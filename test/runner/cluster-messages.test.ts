import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { resumeCommand } from '../../dist/cli/resume-command.js';
import { kernelHash } from '../../dist/core/package.js';
import { readScenario } from '../../dist/hedgeem/settings/scenario.js';
import { specSchemas } from '../../dist/jobs.js';
import { readRingScenario } from '../../dist/ring/simulate/scenario.js';
import { parseAddress } from '../../dist/runner/cluster/address.js';
import { readBlock, readOffer, writeOffer } from '../../dist/runner/cluster/messages.js';
import { Roster } from '../../dist/runner/cluster/roster.js';
import { openScenario } from '../../dist/settings/source.js';
import { GAME_JOBS, hedgeemCell, ringCell } from './jobs.js';

const schemas = await specSchemas();
const read = (job, changes) =>
  readOffer(JSON.stringify({ ...JSON.parse(writeOffer(job)), ...changes }), kernelHash(), schemas);

describe('a cluster address', () => {
  it.each([
    ['redis://box', { host: 'box', port: 6379, db: 0, tls: false, shown: 'redis://box:6379' }],
    [' rediss://me:p%2Fw@box:1/3 ', { username: 'me', password: 'p/w', shown: 'rediss://box:1/3' }],
    ['redis://:100%@[::1]/', { host: '::1', password: '100%', shown: 'redis://[::1]:6379' }],
    ['redis://:p@ss@box', { host: 'box', password: 'p@ss' }],
  ])('reads %s', (text, address) => {
    expect(parseAddress(text)).toMatchObject(address);
  });

  it.each([
    'box:6379',
    'http://:hunter2@box',
    'redis://',
    'redis://me:12/hunter2@box',
    'redis://me:12#hunter2@box',
    'redis://box?password=hunter2',
    'redis://:hunter2@box:99999',
  ])('refuses %s without repeating it', (text) => {
    expect(() => parseAddress(text)).toThrow(/^--cluster: expected redis:(?!.*hunter2)/);
  });
});

describe('an offer of work', () => {
  it.each(['hedgeem', 'ring'])('carries a job of %s unchanged', (game) => {
    const { cellDefaults, upgrade, emptyTally, merge, ...job } = GAME_JOBS[game]();
    expect(read(job)).toEqual({ job });
  });

  it.each(['all-stages', 'rounding', 'rtp-97', 'ring-6max'])('carries the scenario %s', (name) => {
    const [game, readCells] = name.startsWith('ring')
      ? ['ring', readRingScenario]
      : ['hedgeem', readScenario];
    const job = GAME_JOBS[game]({ cells: readCells(openScenario(name)).cells });
    expect(read(job)).toEqual({ job: expect.objectContaining({ spec: job.spec }) });
  });

  it("carries a user's own ladder and strategy", () => {
    const rounding = [{ below: 5, step: 0.1 }, { step: 1 }];
    const strategy = { name: 'mine', minOdds: 2, stages: { TURN: { pick: 'none' } } };
    const job = GAME_JOBS.hedgeem({ cells: [{ ...hedgeemCell, rounding, strategy }] });
    expect(read(job).job.spec).toEqual(job.spec);
  });

  it.each([
    [GAME_JOBS.hedgeem(), { version: '0.0.1', job: 'new form' }, 'the run is version 0.0.1'],
    [GAME_JOBS.hedgeem(), { kernel: 'abc' }, "the run's is abc"],
    [{ ...GAME_JOBS.hedgeem(), kind: '../cli/main' }, {}, 'not valid (kind'],
    [{ ...GAME_JOBS.hedgeem(), blockRounds: 1e12 }, {}, 'not valid (blockRounds'],
    [GAME_JOBS.hedgeem({ cells: [{ ...hedgeemCell, hands: 7 }] }), {}, 'cells.0.hands'],
    ...[
      { houseMargin: '3%' },
      { houseMargin: 3 },
      { rounding: [{ below: 5, step: 1 }] },
      { strategy: null },
      { stake: undefined },
      { setByALaterRelease: 1 },
    ].map((fault) => [
      GAME_JOBS.hedgeem({ cells: [{ ...hedgeemCell, ...fault }] }),
      {},
      Object.keys(fault)[0],
    ]),
    [GAME_JOBS.ring({ cells: [{ ...ringCell, bots: ['constructor'] }] }), {}, 'cells.0.bots'],
  ])('is refused with the reason: %#', (job, changes, reason) => {
    expect(read(job, changes).refusal).toContain(reason);
  });

  it.each([null, { first: -1, count: 1 }, { first: 0, count: 11 }, { first: 95, count: 10 }])(
    'has no block %j',
    (data) => {
      expect(readBlock(data, { rounds: 100, blockRounds: 10 })).toBeUndefined();
    },
  );
});

describe('the roster of workers', () => {
  it('follows workers as they come and go, and says each thing once', () => {
    const said = [];
    const roster = new Roster('redis://box:1', (message) => said.push(message));
    const old = { id: 'a', name: 'old', threads: 9, refusal: 'too old' };
    const threads = [
      [[old], 0],
      [[old], 2000],
      [[{ id: 'b', name: 'new', threads: 4 }], 3000],
      [[], 4000],
      [[], 9000],
    ].map(([replies, now]) => {
      roster.update(replies, now);
      return roster.threads;
    });
    expect(threads).toEqual([0, 0, 4, 4, 0]);
    const waiting =
      'Waiting for a worker. Start one with: hedgeem-rtp worker --cluster redis://box:1';
    expect(said).toEqual([
      'Worker old refuses this run: too old.',
      waiting,
      'Running on 1 worker.',
      waiting,
    ]);
  });
});

describe.skipIf(process.platform === 'win32')('the command that continues a run', () => {
  const commandFor = (...args) => resumeCommand(['node', '/bin/hedgeem-rtp', ...args], {});

  it('is the same command with --resume, quoted for a shell', () => {
    expect(commandFor('simulate', "Al's game.yaml", '--restart', '--margin', '3%')).toBe(
      "hedgeem-rtp simulate 'Al'\\''s game.yaml' --margin 3% --resume",
    );
    expect(commandFor('simulate', '--resume', '--cluster', 'redis://box', '--', '-x')).toBe(
      'hedgeem-rtp simulate --cluster redis://box --resume -- -x',
    );
  });

  it.skipIf(process.platform === 'win32')(
    'holds no control code, yet means the same to bash',
    () => {
      const name = "a\x1b]0;x\x07\n1 it's \\n \u009b\u202e£\n";
      const command = commandFor('simulate', '--name', name);
      expect(command).toMatch(/^[ -~£]+$/);
      const script = `hedgeem-rtp() { printf %s "$3"; }; ${command}`;
      expect(execFileSync('bash', ['-c', script], { encoding: 'utf8' })).toBe(name);
    },
  );

  it.each([[['--cluster', 'redis://:hunter2@box']], [['--cluster=REDISS://me:hunter2@box']]])(
    'leaves out the password in %j',
    (args) => {
      expect(commandFor('certify', ...args)).toMatch(/^hedgeem-rtp certify --resume\nand add your/);
    },
  );
});
