// The tests that certify runs on real software, and what the certificate then says.
import { generateKeyPairSync, hash } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { judgeEvidence } from '../../dist/certificate/evidence/evidence.js';
import { refuseUnusedFlags, runTests } from '../../dist/certificate/evidence/run-tests.js';
import { findingsOf } from '../../dist/certificate/findings.js';
import { measure } from '../../dist/certificate/measurements.js';
import { verifyCertificate } from '../../dist/certificate/verify/verify.js';
import { checkRows } from '../../dist/certificate/view/check-rows.js';
import { frontPage } from '../../dist/certificate/view/front-page.js';
import { headlines } from '../../dist/certificate/view/headlines.js';
import { payRowsOf } from '../../dist/hedgeem/pay-table/lines.js';
import { UNDER_PAY_TABLE } from '../../dist/hedgeem/rules/pricing.js';
import { terminalText } from '../../dist/render/terminal.js';
import {
  enclosed,
  forge,
  issueHere,
  lendRunner,
  NOTHING_STATED,
  playHere,
} from '../support/certificates.js';
import { scratch } from '../support/cli.js';
import { cellOf, simulationOf } from '../support/simulation.js';
import { adapter, betLog, decks, GAME, logOfPool, oddsTable, pool } from '../support/submission.js';

const { cells } = simulationOf(GAME);
const textOf = (blocks) => terminalText(blocks).replace(/\s+/g, ' ');

const FOLDER = mkdtempSync(join(tmpdir(), 'hedgeem-rtp-'));
const at = (name) => join(FOLDER, name);
afterAll(() => rmSync(FOLDER, { recursive: true }));

let files;
let measured;
let honest;

const tested = (request, game = cells) => runTests(request, game, 'cases');

function findings({ tests = [], evidence = [], artifacts = [] }) {
  const judged = (list) => list.map((enclosure) => judgeEvidence(enclosure, cells));
  return findingsOf(measured, {
    ...NOTHING_STATED,
    artifacts,
    tests: judged(tests),
    evidence: judged(evidence),
  });
}

const findingOn = (found, name) => checkRows(found).find(({ check }) => check === name).finding;
const against = ({ checks }) =>
  checks
    .filter(({ status }) => /failed|unchecked/.test(status))
    .flatMap(({ details }) => details)
    .join(' ');

beforeAll(async () => {
  files = {
    'adapter.mjs': adapter(),
    'decks.txt': decks(5200),
    'odds.csv': await oddsTable(),
    'month.csv': await betLog(7000),
    'other-game.csv': await betLog(50, { maxOdds: 5 }),
    'pool.csv': pool(5200),
    'drawn.csv': logOfPool(5200, 6000),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(at(name), text);
  measured = await measure(simulationOf(GAME), playHere);
  honest = await tested({
    engine: at('adapter.mjs'),
    decks: at('decks.txt'),
    oddsTable: at('odds.csv'),
    betLog: [at('month.csv')],
  });
});

describe('an honest submission', () => {
  it('passes, with the hash of each file and none of its folders', () => {
    const found = findings({ tests: honest });
    expect([found.verdict, against(found)]).toEqual(['PASS', '']);
    expect(found.testedSoftware).toEqual(['engine', 'decks', 'odds-table', 'bet-log']);
    for (const { name, sha256 } of found.tests.flatMap((test) => test.files)) {
      expect(sha256).toBe(hash('sha256', files[name]));
    }
    for (const { text } of honest) expect(text).not.toContain(at(''));
  });

  it('has rows that say what was hashed, and what the log turned over and would have caught', () => {
    const found = findings({ tests: honest });
    expect(findingOn(found, 'engine')).toMatch(
      /Tested to a price of 8,.*Only adapter.mjs was hashed.*Skipped win-cap/,
    );
    const bets = files['month.csv'].trim().split('\n').length - 1;
    const turnover = `£${bets.toLocaleString('en-GB')}.00`;
    expect(findingOn(found, 'bet-log')).toMatch(
      new RegExp(
        `Turnover ${turnover}: actual RTP 8\\d.\\d+%, due 81.\\d+%. A loss of [\\d.]+% of its wins`,
      ),
    );
  });

  it("verifies as a PASS only with its issuer's key, and no forger can add a test", async () => {
    const { publicKey, privateKey } = generateKeyPairSync('ed25519');
    const issued = await issueHere(GAME, { tests: honest, privateKey });
    const verdictWith = async (options) =>
      (await verifyCertificate(scratch(issued.files), options)).verdict;
    expect([await verdictWith({ publicKey }), await verdictWith({ lendRunner })]).toEqual([
      'PASS',
      'INCONCLUSIVE',
    ]);

    const folder = scratch(issued.files);
    forge(folder, (certificate) => {
      Object.assign(certificate, { signer: null, codeHash: '0' }).testedSoftware.push('pool');
    });
    const { checks } = await verifyCertificate(folder);
    expect(checks.flatMap(({ details }) => details).join()).toMatch(
      /testedSoftware is recorded|lists certificate.sig/,
    );
  });
});

it('the same results from elsewhere are reported, and test nothing', () => {
  const found = findings({ evidence: honest });
  expect([found.verdict, found.testedSoftware]).toEqual(['PASS', []]);
  expect(found.checks.at(-1)).toMatchObject({ name: 'evidence', status: 'skipped' });
});

it("a log is held to the certificate's own game, and its row gives the flags that chose its rows", async () => {
  const found = findings({
    tests: await tested({ betLog: [at('other-game.csv')], where: ['hand_index=0'] }),
  });
  expect(found.verdict).toBe('FAIL');
  expect(findingOn(found, 'bet-log')).toMatch(
    /Left out.*run with --where hand_index=0.*wrong-odds/,
  );
});

it('two files of one name leave it inconclusive, unless they are the same', () => {
  const verdictWith = (content) => {
    const artifacts = [{ name: 'adapter.mjs', sha256: hash('sha256', content) }];
    return findings({ tests: honest, artifacts }).verdict;
  };
  expect([files['adapter.mjs'], 'another'].map(verdictWith)).toEqual(['PASS', 'INCONCLUSIVE']);
});

it('refuses a sweep of games for one engine, and a flag that no test would use', async () => {
  const sweep = simulationOf({ ...GAME, maxOdds: undefined, sweep: { maxOdds: [8, 9] } }).cells;
  await expect(tested({ engine: at('adapter.mjs') }, sweep)).rejects.toThrow(
    /--engine: it takes one/,
  );
  expect(() => refuseUnusedFlags({ decks: 'a', where: ['a=b'] }, [])).toThrow(
    /--where: .* --bet-log/,
  );
});

it('encloses the whole of a long pay table, but not every fault', async () => {
  const priced = cellOf({ hands: 2, stages: 'PRE-FLOP', rounding: 'floor:0.01' });
  const payTable = payRowsOf(priced, 'PRE-FLOP');
  const game = { ...priced, ...UNDER_PAY_TABLE, payTable };
  const [table] = await tested({ oddsTable: at('odds.csv') }, [game]);
  expect(payTable.length).toBeGreaterThan(1000);
  expect(judgeEvidence(table, [game]).cells).toEqual([1]);

  const [log] = await tested({ betLog: [at('month.csv')] }, [{ ...cells[0], maxOdds: 2 }]);
  const { faults, faultCount } = JSON.parse(log.text);
  expect([faults.length, faultCount > 1000]).toEqual([1000, true]);
});

describe('a pool', () => {
  let ofPool;
  let drawn;

  beforeAll(async () => {
    [ofPool, drawn] = await tested({
      pool: at('pool.csv'),
      betLog: [at('drawn.csv')],
    });
  });

  it('passes with a log that was drawn from it, and page one gives its return and no range', async () => {
    const { certificate } = await issueHere(GAME, { tests: [ofPool, drawn] });
    expect([certificate.verdict, against(certificate), certificate.betRange]).toEqual([
      'PASS',
      '',
      null,
    ]);
    const rtp = `${(100 * JSON.parse(ofPool.text).asPool.rtp).toFixed(2)}%`;
    expect(headlines(certificate)[1]).toMatchObject({ label: 'Pool’s RTP, as dealt', value: rtp });
    const page = textOf(frontPage(certificate));
    expect(page).toContain(
      `fixed pool of 5,200. Over that pool, its return to player (RTP) is ${rtp}`,
    );
    expect(page).not.toMatch(/afresh|any way of betting/);
  });

  it('that a log names, but that no result is of, leaves nothing to tell players', () => {
    const found = findings({ evidence: [drawn] });
    expect([found.verdict, found.playerStatement]).toEqual(['INCONCLUSIVE', null]);
  });

  it('is at odds with a log that was audited as dealt afresh', () => {
    expect(against(findings({ tests: [ofPool], evidence: [honest.at(-1)] }))).toMatch(
      /as if it dealt afresh/,
    );
  });

  it('that passed elsewhere by a wider tolerance does not vouch for this game', () => {
    const result = JSON.parse(ofPool.text);
    const lenient = enclosed({ ...result, asPool: { ...result.asPool, rtp: 0.6 } });
    expect(against(findings({ evidence: [lenient] }))).toMatch(/outside this game’s target/);
  });
});
