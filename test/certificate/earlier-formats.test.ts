// Releases 1.0.0 and 1.1.0 wrote these certificates: never write them again. Those of format 1 have
// strategies that are not the game's, an issuer's profile with `best-wager`, and top awards and
// verdicts that exact figures would change. Their PDFs are not kept.
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { readEnclosures } from '../../dist/certificate/evidence/inputs.js';
import { readPublicKey } from '../../dist/certificate/signing.js';
import { verifyCertificate } from '../../dist/certificate/verify/verify.js';
import { verificationView } from '../../dist/certificate/verify/view.js';
import { readScenario } from '../../dist/hedgeem/settings/scenario.js';
import { terminalText } from '../../dist/render/terminal.js';
import { openScenario } from '../../dist/settings/source.js';
import { filesIn, forge, lendRunner } from '../support/certificates.js';
import { ROOT, scratch } from '../support/cli.js';

const KEPT = join(ROOT, 'test', 'fixtures', 'certificates', 'format-1-strategies');

function verified(edit, kept = KEPT, options = { lendRunner }) {
  const folder = scratch({ ...filesIn(kept), 'certificate.pdf': '' });
  forge(folder, edit);
  return verifyCertificate(folder, options);
}

const statusOf = ({ checks }, wanted) => checks.find(({ name }) => name === wanted).status;
const faultsOf = ({ checks }) =>
  checks
    .flatMap(({ name, status, details }) =>
      status === 'failed' && name !== 'verdict' ? details : [],
    )
    .map((detail) => detail.replace(/ is .*/, ''));

it('format 1 verifies, and its reader is told what this release says of the game', async () => {
  const { notes, certifiedVerdict } = await verified();
  expect(certifiedVerdict).toBe('FAIL');
  expect(notes.join('\n')).toMatch(/tells players: .* is 92.24% to 94.81% when/);
});

it.each(['strategies', 'patient', 'lenient'])(
  'format 1 verifies with no rerun: %s',
  async (name) => {
    expect((await verified(undefined, join(KEPT, '..', `format-1-${name}`), {})).verified).toBe(
      true,
    );
  },
);

it('format 1 still answers for what it measured, and for its verdicts', async () => {
  const verification = await verified((certificate) => {
    certificate.verdict = 'PASS';
    certificate.cells[0].totalPaid += 1;
    certificate.cells[1].verdict = 'PASS';
    certificate.strategies[0].theoreticalRtp = 0.97;
  });
  expect(faultsOf(verification).sort()).toEqual([
    'cells[0].totalPaid',
    'cells[1].verdict',
    'strategies[0].theoreticalRtp',
    'verdict',
  ]);
});

it('says so where this release would fail a game that format 1 did not', async () => {
  const verification = await verified(undefined, join(KEPT, '..', 'format-1-patient'));
  expect(verification).toMatchObject({ certifiedVerdict: 'INCONCLUSIVE', currentVerdict: 'FAIL' });
  expect(terminalText(verificationView(verification))).toMatch(/release\s+finds\s+FAIL.$/);
});

it('a PASS on a few dozen bets and on one good wager is genuine, but not one to rely on', async () => {
  const verification = await verified(undefined, join(KEPT, '..', 'format-1-lenient'));
  expect(verification).toMatchObject({ certifiedVerdict: 'PASS', currentVerdict: 'FAIL' });
  expect(statusOf(verification, 'verdict')).toBe('unchecked');
});

describe('format 2, signed and with a result of each test', () => {
  const kept = join(KEPT, '..', 'format-2');
  const publicKey = readPublicKey(`${kept}.public.pem`);
  const { 'certificate.pdf.gz': pdf, ...others } = filesIn(kept);
  const copy = () => scratch({ ...others, 'certificate.pdf': gunzipSync(pdf) });

  it.each([{ lendRunner }, {}])("passes with its issuer's key: %j", async (rerun) => {
    expect(await verifyCertificate(copy(), { publicKey, ...rerun })).toMatchObject({
      verdict: 'PASS',
      verified: true,
      currentVerdict: 'PASS',
    });
  });

  it('is inconclusive without that key', async () => {
    const verification = await verifyCertificate(copy(), { lendRunner });
    expect(verification).toMatchObject({ verdict: 'INCONCLUSIVE', verified: true });
  });

  it('answers for the exact tables that it names, with no rerun', async () => {
    const folder = copy();
    forge(folder, ({ games }) => Object.assign(games[0].offer.tables[0], { sha256: '0' }));
    expect(faultsOf(await verifyCertificate(folder))).toContain('games[0].tables[0].sha256');
  });

  it('has evidence that still opens', () => {
    const names = Object.keys(others).filter((name) => name.startsWith('evidence'));
    const results = readEnclosures(names.map((name) => join(kept, name)));
    expect(results.map(({ result }) => result.software)).toEqual([
      'engine',
      'decks',
      'pool',
      'bet-log',
    ]);
  });
});

it('format 1 opens as a scenario', () => {
  const path = join(KEPT, 'certificate.json');
  const { cells } = JSON.parse(filesIn(KEPT)['certificate.json']);
  const later = { payTable: null, lowestReturn: null, highestReturn: null, maxWin: null };
  expect(cells.map((cell) => ({ ...later, ...cell }))).toMatchObject(
    readScenario(openScenario(path)).cells,
  );
});
