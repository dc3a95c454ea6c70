import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { auditLog } from '../../dist/audit/bet-log/audit-log.js';
import { conform } from '../../dist/audit/conform/conform.js';
import { checkTable } from '../../dist/audit/odds-table/check.js';
import { checkShuffle } from '../../dist/audit/shuffle/check.js';
import { judgeEvidence } from '../../dist/certificate/evidence/evidence.js';
import { readEnclosures } from '../../dist/certificate/evidence/inputs.js';
import { findingsOf } from '../../dist/certificate/findings.js';
import { seal } from '../../dist/certificate/issue.js';
import { verifyCertificate } from '../../dist/certificate/verify/verify.js';
import { verificationView } from '../../dist/certificate/verify/view.js';
import { frontPage } from '../../dist/certificate/view/front-page.js';
import { payRowsOf } from '../../dist/hedgeem/pay-table/lines.js';
import { LIMIT_KEYS } from '../../dist/hedgeem/rules/limits.js';
import { pricingOf, UNDER_PAY_TABLE } from '../../dist/hedgeem/rules/pricing.js';
import { GAME_KEYS } from '../../dist/hedgeem/settings/cell-settings.js';
import { terminalText } from '../../dist/render/terminal.js';
import { engineWith, play } from '../audit/conform/engine.js';
import { csvOf, logText, recordsOf, tableText } from '../audit/samples.js';
import { enclosed, forge, issueHere, NOTHING_STATED, rewrite } from '../support/certificates.js';
import { scratch } from '../support/cli.js';
import { cellOf, simulateHere } from '../support/simulation.js';

const KEYS = { hands: 2, stages: 'POST-FLOP+TURN', margin: '3%', rounding: 'ladder', stake: 25 };
const GAME = cellOf(KEYS);

const fileOf = (content, name = 'input.csv') => join(scratch({ [name]: content }), name);
const textOf = (blocks) => terminalText(blocks).replace(/\s+/g, ' ');
const judged = (result, ...changes) =>
  judgeEvidence(
    enclosed(result),
    (changes.length > 0 ? changes : [{}]).map((change) => cellOf({ ...KEYS, ...change })),
  );

function expectJudged({ verdict, reasons }, wanted, reason) {
  expect([verdict, reasons.join(' ')]).toEqual([wanted, expect.stringMatching(reason)]);
}

const engineResult = (engine, rounds = 100) => conform(engine, GAME, { seed: 'cases', rounds });
const tableResult = async (options, deals = 20) => {
  const text = await tableText('csv', { hands: 2, deals, pricing: pricingOf(GAME) });
  return checkTable(fileOf(text), GAME, options);
};
async function auditResult(edit = (bet) => bet, stated = GAME_KEYS) {
  const bets = recordsOf(await logText(GAME, 100)).map(edit);
  return auditLog(fileOf(csvOf(bets)), GAME, { stated, mustCatch: null });
}
function shuffleResult(deals, cards = 9, dealAt = (round) => round) {
  const lines = Array.from({ length: deals }, (_, round) => deal(dealAt(round), cards));
  return checkShuffle(fileOf(lines.join('\n'), 'decks.txt'));
}

const DECK = [...'23456789TJQKA'].flatMap((rank) => [...'cdhs'].map((suit) => rank + suit));
function deal(round, cards) {
  const [deck, bytes] = [[...DECK], hash('sha512', `${round}`, 'buffer')];
  const draw = (_, at) => deck.splice(bytes.readUInt32LE(4 * at) % deck.length, 1);
  return Array.from({ length: cards }, draw).join(' ');
}

let right;
let faulty;

beforeAll(async () => {
  right = await engineResult(play);
  faulty = await engineResult(engineWith({ withinLimit: () => true }));
});

describe('a result of conform', () => {
  it('passes for its own settings, whatever the target or the strategy', () => {
    expect(judged(right, { strategy: 'favourite', targetRtp: '90%' })).toMatchObject({
      verdict: 'PASS',
      cells: [1],
      scope: expect.stringMatching(/rules passed, in 100 cases/),
    });
  });

  it.each([
    [{ hands: 3 }, /2 hands, not 3/],
    [{ stages: 'TURN' }, /stages POST-FLOP\+TURN, not TURN/],
    [{ margin: { 'POST-FLOP': '3%', TURN: '4%' } }, /margin 3%.*, not margin/],
    [{ rounding: 'none' }, /rounding ladder, not/],
    [{ maxOdds: 50 }, /odds cap 50/],
    [{ stakeStep: 5 }, /stakeStep 25, not 5/],
    [{ stake: 50, minStake: 50 }, /minStake 25, not 50/],
    [{ maxStakePerHand: 2000 }, /maxStakePerHand 5000, not 2000/],
    [{ maxWin: 9000 }, /maxWin none, not 9000/],
  ])('does not vouch for %j', (change, reason) => {
    expectJudged(judged(right, change), 'INCONCLUSIVE', reason);
  });

  it('vouches for a pay table only if it has the same prices', () => {
    const rows = GAME.activeBettingStages.flatMap((stage) => payRowsOf(GAME, stage));
    const verdictOn = (payTable) =>
      judgeEvidence(enclosed(right), [{ ...GAME, ...UNDER_PAY_TABLE, payTable }]).verdict;
    const changed = rows.with(-1, { ...rows.at(-1), odds: 1.01 });
    expect([rows, changed].map(verdictOn)).toEqual(['PASS', 'INCONCLUSIVE']);
  });

  it('names the cells of a sweep that it is for', () => {
    expect(judged(right, { hands: 3 }, {})).toMatchObject({ verdict: 'PASS', cells: [2] });
  });

  it('fails with its engine, and an edit of its verdict is found', () => {
    expectJudged(judged(faulty), 'FAIL', /^Failed stake-limit/);
    expectJudged(judged({ ...faulty, verdict: 'PASS' }), 'FAIL', /it was edited/);
    const checks = faulty.checks.map((check) => ({ ...check, status: 'skipped' }));
    expectJudged(judged({ ...right, checks }), 'FAIL', /it was edited/);
  });

  it('that lists no checks, as release 1.1.0 wrote it, can fail but cannot pass', () => {
    expectJudged(judged({ ...right, checks: undefined }), 'INCONCLUSIVE', /lists no checks/);
    expectJudged(judged({ ...faulty, checks: undefined }), 'FAIL', /own verdict is FAIL/);
  });

  it('is inconclusive with rules untested', async () => {
    expectJudged(judged(await engineResult(play, 3)), 'INCONCLUSIVE', /^Unchecked /);
  });

  it.each(['pricing', 'hands', 'stages', ...LIMIT_KEYS])('does not vouch without its %s', (key) => {
    const edited = structuredClone(right);
    delete edited.provenance.settings[key];
    expectJudged(
      judged(edited, { maxWin: 9000 }),
      'INCONCLUSIVE',
      new RegExp(`not held to.* ${key.replace('pricing', 'prices')}`),
    );
  });
});

describe('a result of table check', () => {
  it('passes at the stages that it prices', async () => {
    const result = await tableResult();
    expect(judged(result, { stages: 'all', stakeStep: 1 }).verdict).toBe('PASS');
    expectJudged(judged(result, { stages: 'ANTE-BET' }), 'INCONCLUSIVE', /other settings: stages/);
  });

  it('fails as a pool that players can beat', async () => {
    expectJudged(judged(await tableResult({ pool: true })), 'FAIL', /pool-seats/);
  });

  it('does not vouch for a target that is finer than its price tolerance', async () => {
    const result = await tableResult({ priceTolerance: 0.02 });
    expect(result.verdict).toBe('PASS');
    expectJudged(judged(result), 'INCONCLUSIVE', /more than the target’s tolerance of 0.1%/);
    expect(judged(result, { tolerance: '2%' }).verdict).toBe('PASS');
  });
});

describe('a result of audit', () => {
  it('passes if it was held to the whole game, and names what it skipped', async () => {
    const result = await auditResult();
    expect(judged(result)).toMatchObject({
      verdict: 'PASS',
      scope: expect.stringContaining('Skipped returns'),
    });
    expectJudged(judged(result, { stakeStep: 5 }), 'INCONCLUSIVE', /stakeStep/);
    expectJudged(judged(result, { stages: 'TURN' }), 'INCONCLUSIVE', /POST-FLOP/);
    const loose = await auditResult(undefined, ['houseMargin', 'rounding']);
    expectJudged(judged(loose), 'INCONCLUSIVE', /not held to the game’s stages, minStake/);
  });

  it('does not vouch without cards', async () => {
    const without = (bet) =>
      Object.fromEntries(Object.entries(bet).filter(([name]) => !/hands|board/.test(name)));
    expectJudged(
      judged(await auditResult(without)),
      'INCONCLUSIVE',
      /no price or payout was checked/,
    );
  });

  it('fails on one wrong payout, even if its verdict is edited', async () => {
    const result = await auditResult((bet, at) => (at === 5 ? { ...bet, payout: 7 } : bet));
    expectJudged(judged(result), 'FAIL', /1 fault/);
    expectJudged(judged({ ...result, verdict: 'PASS', faultCount: 0 }), 'FAIL', /edited/);
  });
});

it('a result of shuffle needs enough deals, of all the cards of a round', async () => {
  const fair = await shuffleResult(5200);
  expect(judged(fair).verdict).toBe('PASS');
  expectJudged(judged(fair, { hands: 3 }), 'INCONCLUSIVE', /deals 11 cards/);
  expectJudged(judged(await shuffleResult(200)), 'INCONCLUSIVE', /needs 5,200/);
  const repeating = await shuffleResult(200, 9, (round) => round % 50);
  expectJudged(judged({ ...repeating, verdict: 'PASS' }), 'FAIL', /edited/);
});

describe('--evidence', () => {
  it.each([
    [JSON.stringify({ verdict: 'PASS', cells: simulateHere({ ...KEYS, rounds: 1 }) }), /the model/],
    ['{"verdict": "PASS"}', /does not say what it tested/],
    ['PASS: 12 rules pass.', /not a JSON result.*--json/],
    ['', /not a JSON result/],
    ['{"provenance": "\\ud800"}', /half of a Unicode character/],
    ['{"verdict": "PA', /not valid JSON/],
    ['{"verdict": "FAIL", "verdict": "PASS"}', /one key two values/],
  ])('refuses what is no test of real software: %#', (text, cause) => {
    const read = () => readEnclosures([fileOf(text, 'given.json')]);
    expect(read).toThrow(cause);
    expect(read).toThrow(/given.json/);
  });

  it('refuses results that are too large together', () => {
    const padded = (at) => fileOf(JSON.stringify({ ...right, padding: `${at}`.repeat(17e6) }));
    expect(() => readEnclosures([padded(1), padded(2)])).toThrow(/limit of 32 MB in all/);
  });

  it('reads what PowerShell redirects, and counts a result once', () => {
    const text = JSON.stringify(right);
    const paths = [text, Buffer.from(`\ufeff${text}`, 'utf16le')].map((each) => fileOf(each));
    expect(readEnclosures(paths)).toMatchObject([{ file: 'evidence-1-conform.json', text }]);
  });
});

describe('a certificate with evidence', () => {
  let issued;

  beforeAll(async () => {
    const keys = { ...KEYS, rounds: 150_000, targetRtp: '90%', tolerance: '9%', seed: 'evidence' };
    issued = await issueHere(keys, { evidence: [enclosed(faulty)], gameVersion: '5.2.0' });
  });

  const failures = async (folder) =>
    (await verifyCertificate(folder)).checks
      .flatMap(({ status, details }) => (status === 'failed' ? details : []))
      .join('\n');

  it('takes the worst verdict, and says on page one what was tested on what', () => {
    const { certificate } = issued;
    const { verdict: _, ...measured } = certificate;
    const verdictWith = (evidence) =>
      findingsOf(measured, { ...NOTHING_STATED, evidence: [evidence] }).verdict;
    const verdicts = [judged(right), judged(right, { hands: 3 })].map(verdictWith);
    expect([...verdicts, certificate.verdict]).toEqual(['PASS', 'INCONCLUSIVE', 'FAIL']);
    expect(textOf(frontPage(certificate))).toMatch(
      /software was not tested.*Only reported.* for the engine.*5\.2\.0.*as reported/,
    );
  });

  it('verifies, and says that the evidence was not rerun', async () => {
    const folder = scratch(issued.files);
    expect(JSON.parse(readFileSync(join(folder, 'evidence-1.json'), 'utf8'))).toMatchObject({
      cases: 100,
    });
    expect(textOf(verificationView(await verifyCertificate(folder)))).toMatch(
      /Evidence UNCHECKED .* No test of the real software was rerun/,
    );
  });

  it('does not verify if the evidence changes, even with every hash recomputed', async () => {
    const folder = scratch(issued.files);
    rewrite(folder, 'evidence-1.json', () => JSON.stringify(right));
    expect(await failures(folder)).toMatch(/evidence-1.json has changed/);
    forge(folder);
    expect(await failures(folder)).toMatch(/evidence\[0\].verdict is recorded as "FAIL"/);
  });

  it('does not verify as a PASS over evidence that failed, even with no rerun', async () => {
    const draft = { ...issued.certificate, verdict: 'PASS' };
    const { files } = await seal(draft, undefined, [enclosed(faulty)]);
    expect(await failures(scratch(files))).toMatch(/verdict is better than/);
  });
});
