// Adapters that go wrong, and the command as its user meets it.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { withAdapter } from '../../dist/audit/conform/adapter.js';
import { outcomeOf } from '../../dist/audit/conform/protocol.js';
import { start, until } from '../runner/processes.js';
import { cli, expectRefusal, scratch } from '../support/cli.js';

const ENGINE = JSON.stringify(new URL('../audit/conform/engine.js', import.meta.url).href);
const GAME = '--hands 2 --stages POST-FLOP+TURN --rounding ladder --stake 25 --seed 5 --rounds 100';
const CASE = { id: 1, actions: [{ type: 'bet' }] };
const OUTCOME = { accepted: [true], winAmount: 0, credits: 0 };
const ANSWER = `echo '${JSON.stringify(OUTCOME)}'`;

const moduleOf = (text) => join(scratch({ 'adapter.mjs': text }), 'adapter.mjs');
const ask = (adapter, timeout = 600) =>
  withAdapter(adapter, { timeout }, async (play) => outcomeOf(await play(CASE), CASE));

/** A process that has ended may be listed as a zombie until its parent is told. */
const isRunning = (pid) =>
  /^\s*[^Z\s]/.test(`${spawnSync('ps', ['-o', 'stat=', '-p', pid]).stdout}`);

/** A module with a child in its own group and one outside it. It lists all three in `pids`. */
function familyThat(then) {
  const pids = join(scratch(), 'pids');
  const adapter = moduleOf(`
    import { spawn } from 'node:child_process';
    import { renameSync, writeFileSync } from 'node:fs';
    export function play() {
      const children = [false, true].map((detached) => spawn('sleep', ['600'], { detached, stdio: 'inherit' }));
      writeFileSync(${JSON.stringify(`${pids}~`)}, [process, ...children].map(({ pid }) => pid).join());
      renameSync(${JSON.stringify(`${pids}~`)}, ${JSON.stringify(pids)});
      ${then}
    }`);
  return { adapter, pids: () => existsSync(pids) && readFileSync(pids, 'utf8').split(',') };
}

const allEnded = (pids) => until(() => !pids.some(isRunning));

test.each([
  ['export function play() { null.bets; }', /failed: TypeError: .*adapter\.mjs:1/],
  ['export const play = () => Promise.reject({ code: 7 });', /failed: \{ code: 7 \}/],
  ['export const play = () => process.exit(0);', /exited with code 0 before it answered/],
  [
    'export const play = () => new Promise(() => setTimeout(() => { throw new Error("late"); }));',
    /exited with code 1 .*Error: late/s,
  ],
  ['export const run = 1;', /cannot be loaded: it does not export a function named play/],
  ['export function play( {', /cannot be loaded: SyntaxError/],
  ['export function play() {}', /not an outcome .*null/],
  ['export const play = () => ({ accepted: [true], winAmount: NaN });', /winAmount: .*"NaN"/],
])('the module %s is named as at fault', async (text, message) => {
  await expect(ask(moduleOf(text))).rejects.toThrow(message);
});

test.each([
  ['no-such-program-here', /exited with code 127 .*not found/s],
  ['read line; echo oops >&2; exit 3', /exited with code 3 before it answered.*oops/s],
  ['sleep 600 & exit 4', /exited with code 4/],
  ['kill -SEGV $$', /was ended by SIGSEGV/],
  [`echo Starting up; ${ANSWER}; cat`, /not JSON.*log to stderr.*It wrote: Starting up/s],
  [String.raw`printf '\033[2J\n'; cat`, /It wrote: \\u001b\[2J/],
  ['yes | tr -d "\n"', /answered without end/],
  [`yes '${JSON.stringify(OUTCOME)}'`, /more than one line/],
  [`read line; ${ANSWER}; read line; ${ANSWER}`, /more than one line/],
  ['cat', /not an outcome \(accepted: expected array/],
  [`echo '{"accepted":[],"winAmount":0,"credits":0}'`, /one entry for each bet.*has 1 bet/],
  [`echo '{"error":"no database"}'`, /failed: no database/],
])('the program %s is named as at fault', async (exec, message) => {
  await expect(ask({ exec })).rejects.toThrow(message);
});

test.each(['sleep 600', 'printf {; sleep 600', 'yes ""', 'yes >&2'])(
  'the program %s runs out of time',
  async (exec) => {
    await expect(ask({ exec }, 0.2)).rejects.toThrow(/no answer in 0.2 seconds.*--timeout/);
  },
);

test('an answer may have blank lines, CRLF and a farewell around it', async () => {
  const exec = String.raw`read line; printf '\n%s\r\n' '${JSON.stringify(OUTCOME)}'; cat; echo bye`;
  expect(await ask({ exec })).toEqual(OUTCOME);
});

describe('no process is left', () => {
  test.each([
    ['an answer', `return ${JSON.stringify(OUTCOME)};`],
    ['a throw', 'throw new Error();'],
  ])('after %s', async (_, then) => {
    const { adapter, pids } = familyThat(then);
    await ask(adapter).catch(() => {});
    expect(pids()).toHaveLength(3);
    await allEnded(pids());
  });

  test.each([
    ['SIGINT', 130],
    ['SIGTERM', 143],
    ['SIGKILL', 'SIGKILL'],
  ])('after %s, with the module in a busy loop', async (signal, ending) => {
    const { adapter, pids } = familyThat('for (;;);');
    const run = start(['conform', adapter, ...GAME.split(' '), '--timeout', '600']);
    const [host, child, outsider] = await run.reaches(pids);
    expect([host, child, outsider].map(isRunning)).toEqual([true, true, true]);
    expect(await run.kill(signal)).toBe(ending);
    if (signal === 'SIGKILL') process.kill(Number(outsider));
    await allEnded([host, child, outsider]);
  });
});

describe('the command', () => {
  test('names the case at which an adapter fails, with a command that repeats it', () => {
    const cwd = scratch({
      'my adapter.mjs': `import { play as right } from ${ENGINE};
        export function play(testCase) {
          console.log('playing', testCase.id);
          if (testCase.id === 7) throw new Error('no such table');
          return right(testCase);
        }`,
    });
    const run = cli(['conform', 'my adapter.mjs', ...GAME.split(' ')], { cwd });
    expect([run.status, run.stdout]).toEqual([2, '']);
    expect(run.stderr).toMatch(/the adapter printed "playing 1/);
    expect(run.stderr).toMatch(/error: case 7 of seed 5: the adapter failed: Error: no such table/);
    const again = spawnSync(run.stderr.trimEnd().split('\n').at(-1), { cwd, shell: true });
    expect([again.status, `${again.stderr}`]).toEqual([2, expect.stringMatching(/error: case 7 /)]);
  });

  test.each([
    ['a module that throws', ['a.mjs'], /failed: RangeError: no such bet/],
    ['a program that crashes', ['--exec', 'node serve.mjs'], /exited with code 1/],
  ])('%s on a bet that is not valid fails that rule alone', (_, adapter, reason) => {
    const cwd = scratch({
      'a.mjs': `import { play as right } from ${ENGINE};
        export function play(testCase) {
          if (testCase.actions.some((action) => action.stakeAmount < 0)) throw new RangeError('no such bet');
          return right(testCase);
        }`,
      'serve.mjs': `import { createInterface } from 'node:readline';
        import { play } from './a.mjs';
        for await (const line of createInterface(process.stdin)) console.log(JSON.stringify(play(JSON.parse(line))));`,
    });
    const run = cli(['conform', ...adapter, ...GAME.split(' '), '--json'], { cwd });
    const others = run.json().checks.filter(({ status }) => status !== 'passed');
    expect(others).toMatchObject([
      { name: 'bet-valid', status: 'failed', details: [expect.stringMatching(reason)] },
      { name: 'win-cap', status: 'skipped' },
    ]);
  });

  test('keeps what a module prints out of its JSON, and writes JUnit by rule', () => {
    const cwd = scratch({
      'a.mjs': `import { engineWith, FAULTS } from ${ENGINE};
        export async function play(testCase) {
          process.stdout.write('{}\\n');
          return engineWith(FAULTS.cancel['refunds twice'])(testCase);
        }`,
    });
    const run = cli(`conform a.mjs ${GAME} --json --junit a.xml`, { cwd });
    const [sha256] = `${execFileSync('sha256sum', ['a.mjs'], { cwd })}`.split(' ');
    expect(run.status).toBe(1);
    expect(run.json()).toMatchObject({
      verdict: 'FAIL',
      cases: 100,
      provenance: { command: 'conform', files: [{ name: 'a.mjs', sha256 }] },
    });
    expect(run.read('a.xml')).toMatch(/tests="14" failures="1".*name="cancel".*--case \d+/s);
  });

  test.each([
    ['conform', /give one adapter/],
    ['conform a.mjs --exec cat', /give one adapter/],
    ['conform missing.mjs', /missing.mjs: no such file/],
    ['conform a.mjs --case 3', /give --seed too/],
    ['conform a.mjs --hands 2,3', /one configuration/],
    ['conform a.mjs --hands 2 --max-odds 1.01 --rounding ladder', /permit no bet/],
    ['conform a.mjs --stake 100', /give --min-stake and --stake-step/],
    ['conform a.mjs --seed 1 --case 3 --rounds 9', /--rounds.*--case/],
  ])('refuses %s', (args, message) => {
    expectRefusal(cli(args, { cwd: scratch({ 'a.mjs': '' }) }), message);
  });
});
