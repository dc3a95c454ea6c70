import { generateKeyPairSync } from 'node:crypto';
import { renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { seal } from '../../dist/certificate/issue.js';
import { signerOf } from '../../dist/certificate/signing.js';
import { verifyCertificate } from '../../dist/certificate/verify/verify.js';
import { verificationView } from '../../dist/certificate/verify/view.js';
import { terminalText } from '../../dist/render/terminal.js';
import { forge, issueHere, lendRunner, PASSING, relist, rewrite } from '../support/certificates.js';
import { scratch } from '../support/cli.js';

const [ours, theirs] = [0, 1].map(() => generateKeyPairSync('ed25519'));
const HASHED = ['certificate.pdf', 'payouts.csv', 'stages.csv', 'summary.csv'];
const ALL = [...HASHED, 'certificate.json', 'certificate.sig', 'SHA256SUMS'];

const verificationText = (verification) =>
  terminalText(verificationView(verification)).replace(/\s+/g, ' ');

let unsigned;
let signed;
let passing;

beforeAll(async () => {
  // The strategy's keys and the margin's are not in the order that canonical JSON gives them.
  const strategy = { pick: 'favourite', minOdds: 1.1, maxOdds: 50 };
  const houseMargin = { 'PRE-FLOP': '3%', 'POST-FLOP': '4%' };
  const stages = Object.keys(houseMargin).join('+');
  const keys = {
    hands: 2,
    rounds: 5000,
    seed: 'verify',
    rounding: 'ladder',
    strategy,
    houseMargin,
    stages,
  };
  unsigned = await issueHere(keys, { profiles: ['nevada'] });
  signed = await seal(
    { ...unsigned.certificate, signer: signerOf(ours.publicKey) },
    ours.privateKey,
  );
  passing = await issueHere(PASSING, { profiles: ['gli-19'] });
});

const statuses = ({ checks }) =>
  Object.fromEntries(checks.map(({ name, status }) => [name, status]));

async function causes(folder, options) {
  const { verified, certifiedVerdict, checks } = await verifyCertificate(folder, options);
  expect({ verified, certifiedVerdict }).toEqual({ verified: false, certifiedVerdict: null });
  return checks.flatMap(({ status, details }) => (status === 'failed' ? details : [])).join('\n');
}

const signedAgain = async (draft) =>
  scratch((await seal({ ...draft, signer: signerOf(ours.publicKey) }, ours.privateKey)).files);

const editPdf = (folder) => rewrite(folder, 'certificate.pdf', (pdf) => `${pdf}% PASS\n`);

/** As another version would leave it. This also spares a test the drawing of the PDF. */
const fromElsewhere = (certificate) => Object.assign(certificate, { version: '0.9.0' });

describe('an untouched certificate', () => {
  it('is verified, but fails if it certifies a FAIL', async () => {
    const options = { lendRunner, publicKey: ours.publicKey };
    const verification = await verifyCertificate(scratch(signed.files), options);
    expect(Object.values(statuses(verification))).toEqual([
      ...new Array(5).fill('passed'),
      'failed',
    ]);
    expect(verification).toMatchObject({
      verdict: 'FAIL',
      verified: true,
      signature: 'signed-by-your-key',
      certifiedVerdict: 'FAIL',
      notes: [],
    });
  });

  it('says when it is unsigned, not rerun, or beside a stray file', async () => {
    const verification = await verifyCertificate(scratch({ ...unsigned.files, 'extra.pdf': '' }));
    expect(verification).toMatchObject({ verified: true, signature: 'unsigned' });
    expect(verificationText(verification)).toMatch(
      /--quick skipped the rerun.*"extra.pdf".*It is unsigned.*the figures could not be checked/s,
    );
  });

  it("vouches for no signer without the reader's key", async () => {
    const verification = await verifyCertificate(scratch(signed.files));
    expect(verification).toMatchObject({ verified: true, signature: 'signed-by-other-key' });
    expect(statuses(verification).signature).toBe('skipped');
  });

  it("passes on a rerun or on the reader's key, and on nothing less", async () => {
    const folder = await signedAgain(passing.certificate);
    const ways = [{ lendRunner }, { publicKey: ours.publicKey }, {}];
    const found = await Promise.all(ways.map((options) => verifyCertificate(folder, options)));
    expect(found.map(({ verdict }) => verdict)).toEqual(['PASS', 'PASS', 'INCONCLUSIVE']);
  });
});

describe('damage', () => {
  const flipped = (at) => (text) =>
    text.slice(0, at) + String.fromCharCode(text.charCodeAt(at) ^ 1) + text.slice(at + 1);

  it.each(ALL)('to the first, middle or last byte of %s is named', async (name) => {
    const { length } = Buffer.from(signed.files[name]);
    for (const at of [0, length >> 1, length - 1]) {
      const folder = scratch(signed.files);
      rewrite(folder, name, flipped(at));
      expect(await causes(folder)).toContain(name);
    }
  });

  it.each(ALL)('by the loss of %s is named', async (name) => {
    const folder = scratch(signed.files);
    rmSync(join(folder, name));
    expect(await causes(folder)).toContain(`${name} is missing`);
  });

  it.each([
    ['upper case', (sums) => sums.replace(/[a-f]/, (digit) => digit.toUpperCase()), /line 1/],
    ['a binary mark', (sums) => sums.replace('  ', ' *'), /line 1/],
    ['Windows line ends', (sums) => sums.replaceAll('\n', '\r\n'), /line ends/],
    ['a line less', (sums) => sums.replace(/.*\n/, ''), /does not list certificate.json/],
  ])('that sha256sum would overlook is found: %s', async (_, change, cause) => {
    const folder = scratch(unsigned.files);
    rewrite(folder, 'SHA256SUMS', change);
    expect(await causes(folder)).toMatch(cause);
  });
});

describe('with a public key', () => {
  it("another's signature fails", async () => {
    const found = await causes(scratch(signed.files), { publicKey: theirs.publicKey });
    expect(found).toMatch(/signed by a key that you did not supply/);
  });

  it('an unsigned certificate fails, however well it is made', async () => {
    expect(await causes(scratch(unsigned.files), { publicKey: ours.publicKey })).toMatch(
      /unsigned/,
    );
  });

  it('an edit fails under the old signature', async () => {
    const folder = scratch(signed.files);
    forge(folder, fromElsewhere);
    expect(await causes(folder, { publicKey: ours.publicKey })).toMatch(
      /signature .* does not fit/,
    );
  });
});

describe('with every hash recomputed', () => {
  it('an edited PDF fails, even without a rerun', async () => {
    const folder = scratch(unsigned.files);
    editPdf(folder);
    forge(folder);
    expect(await causes(folder)).toMatch(/^certificate.pdf is not the PDF/);
  });

  it('figures edited alike in every file fail the rerun, each by name', async () => {
    const draft = structuredClone(unsigned.certificate);
    draft.cells[0].theoreticalRtp += 2e-9;
    draft.verdict = 'PASS';
    draft.games[0].theoreticalRtp = 0.97;
    draft.betRange.low = 0.96;
    draft.playerStatement = 'You will win.';
    draft.strategies[2].theoreticalRtp = 0.97;
    draft.rulings[0].cells[0].rtp = 0.97;
    draft.shuffle.tests[0].p = 0.5;
    const found = await causes(scratch((await seal(draft)).files), { lendRunner });
    expect(
      found
        .split('\n')
        .map((line) => line.replace(/ is .*/, ''))
        .sort(),
    ).toEqual([
      'betRange.low',
      'cells[0].theoreticalRtp',
      'games[0].theoreticalRtp',
      'playerStatement',
      'rulings[0].cells[0].rtp',
      'shuffle.tests[0].p',
      'strategies[2].theoreticalRtp',
      'summary.csv, row 2: theoretical_rtp',
      'verdict',
      'verdict',
    ]);
  });

  it('an edited report, an added file and an edited scenario fail', async () => {
    const folder = scratch({ ...unsigned.files, 'addendum.pdf': '' });
    rewrite(folder, 'summary.csv', (csv) => csv.replace('FAIL', 'PASS'));
    forge(folder, ({ files }) => {
      files['addendum.pdf'] = 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855';
    });
    expect(await causes(folder)).toMatch(/verdict is recorded.*addendum/s);
    forge(folder, ({ scenario }) => Object.assign(scenario, { houseMargin: '1%' }));
    expect(await causes(folder)).toMatch(/scenario has changed/);
  });

  it.each([
    ['minimum', (profile) => Object.assign(profile.rules[0], { minimum: 0.4 })],
    ['title', (profile) => Object.assign(profile, { title: 'New Jersey' })],
    ['name', (profile) => Object.assign(profile, { name: 'ontario' })],
  ])('a packaged profile with another %s fails', async (_, edit) => {
    const folder = scratch(unsigned.files);
    forge(folder, ({ jurisdictions }) => edit(jurisdictions[0]));
    expect(await causes(folder)).toMatch(/are not those that this tool ships/);
  });

  it.each([null, 0])('a rule whose minimum is %s, and so cannot fail, fails', async (minimum) => {
    const folder = scratch(unsigned.files);
    forge(folder, (certificate) => {
      fromElsewhere(certificate).jurisdictions[0].rules[0].minimum = minimum;
    });
    expect(await causes(folder)).toMatch(/jurisdictions\[0\].rules\[0\].* malformed/);
  });

  it('a claim that this build wrote format 1, whose rules are looser, fails', async () => {
    const folder = scratch(unsigned.files);
    forge(folder, (certificate) => Object.assign(certificate, { formatVersion: 1 }));
    expect(await causes(folder)).toMatch(/does not write format 1/);
  });

  it('a key with two values fails', async () => {
    const folder = scratch(unsigned.files);
    rewrite(folder, 'certificate.json', (json) => json.replace('{', '{"verdict":"PASS",'));
    relist(folder);
    expect(await causes(folder)).toMatch(/one key two values/);
  });

  it.each([
    ['issuer', { image: 'other.png' }, /issuer is missing or malformed/],
    ['cells', [], /cells is missing or malformed/],
    ['cells', [{ verdict: 'PASS', theoreticalRtp: 1, strategy: 'random' }], /too malformed/],
    ['games', undefined, /games is missing or malformed/],
    ['files', {}, /no hash for certificate.pdf/],
  ])('a malformed "%s" fails, and crashes nothing', async (key, value, cause) => {
    const folder = scratch(unsigned.files);
    forge(folder, (certificate) => Object.assign(certificate, { [key]: value }));
    expect(await causes(folder)).toMatch(cause);
  });
});

describe("another build's certificate", () => {
  it.each(['version', 'kernelHash', 'codeHash', 'pdfLibraries'])(
    'is noted for its %s, and a PDF that cannot be drawn again is plainly unchecked',
    async (field) => {
      const folder = scratch(unsigned.files);
      editPdf(folder);
      forge(folder, (certificate) => Object.assign(certificate, { [field]: 'other' }));
      const verification = await verifyCertificate(folder);
      expect([verification.verified, statuses(verification).pdf]).toEqual([true, 'unchecked']);
      expect(verificationText(verification)).toMatch(
        /PDF UNCHECKED .*may have been edited.*written with another.*the PDF could not be checked/,
      );
    },
  );

  it("may lack a figure, derive one otherwise and be worded otherwise, on its issuer's word", async () => {
    const draft = fromElsewhere(structuredClone(passing.certificate));
    for (const cell of [...draft.cells, ...draft.games]) {
      Object.assign(cell, { exactRtp: null, exact: null, minBetRtp: 0.1, later: 1 });
      cell.volatility.index += 1;
    }
    draft.shuffle.tests.pop();
    draft.rulings[0].cells[0].reason = 'It is enough.';
    const folder = await signedAgain(draft);
    const vouched = await verifyCertificate(folder, { lendRunner, publicKey: ours.publicKey });
    expect(vouched.verdict).toBe('PASS');
    const alone = await verifyCertificate(folder, { lendRunner });
    expect([alone.verified, statuses(alone).figures]).toEqual([true, 'unchecked']);
  });

  it.each(['theoreticalRtp', 'observedRtp', 'totalPaid', 'bets'])(
    'must still have the right %s',
    async (key) => {
      const folder = scratch(unsigned.files);
      forge(folder, (certificate) => {
        fromElsewhere(certificate).cells[0][key] += 1;
      });
      expect(await causes(folder, { lendRunner })).toMatch(`cells[0].${key} is recorded as`);
    },
  );

  it('gains nothing by an edited figure, though its PDF is drawn to match', async () => {
    const draft = { ...structuredClone(passing.certificate), codeHash: 'other' };
    draft.games[0].topAward.payout *= 2;
    const verification = await verifyCertificate(scratch((await seal(draft)).files), {
      lendRunner,
    });
    expect(statuses(verification)).toMatchObject({ pdf: 'passed', figures: 'unchecked' });
  });

  it.each([1, 2, 3])(
    'cannot turn a FAIL to a PASS in format %i, even with no rerun',
    async (format) => {
      const folder = scratch(unsigned.files);
      rewrite(folder, 'certificate.json', (json) =>
        json
          .replace(/"(FAIL|INCONCLUSIVE)"/g, '"PASS"')
          .replace(/"(failed|unchecked)"/g, '"passed"'),
      );
      forge(folder, (certificate) =>
        Object.assign(fromElsewhere(certificate), { formatVersion: format }),
      );
      expect(await causes(folder)).toMatch(/games\[0\].verdict is better.*rulings\[0\].verdict/s);
    },
  );

  it.each([
    [
      'another table',
      (cell) => Object.assign(cell.tables[0], { sha256: '0'.repeat(64) }),
      /tables\[0\].sha256 is recorded/,
    ],
    ['another target', (cell) => Object.assign(cell, { tolerance: 0.2 }), /tolerance is recorded/],
    [
      'another exact RTP',
      (cell) => Object.assign(cell, { exactRtp: 0.97 }),
      /exactRtp is recorded as 0.97/,
    ],
  ])('fails if it names %s, even with no rerun', async (_, edit, cause) => {
    const folder = scratch(unsigned.files);
    forge(folder, (certificate) => edit(fromElsewhere(certificate).games[0]));
    expect(await causes(folder)).toMatch(cause);
  });

  it("is not passed if it gives players the best bet's return as the game's", async () => {
    const draft = fromElsewhere(structuredClone(passing.certificate));
    const [rtp, , best] = draft.playerStatement.match(/[\d.]+%/g);
    draft.playerStatement = draft.playerStatement.replace(rtp, best);
    const verification = await verifyCertificate(await signedAgain(draft), {
      publicKey: ours.publicKey,
    });
    expect(verificationText(verification)).toMatch(/Figures UNCHECKED It tells players/);
  });

  it('is noted if it changes a rule under a packaged name', async () => {
    const folder = scratch(unsigned.files);
    forge(folder, (certificate) => {
      fromElsewhere(certificate).jurisdictions[0].rules[0].minimum = 0.4;
    });
    expect((await verifyCertificate(folder)).notes.join()).toMatch(/"nevada" are not those/);
  });

  it('is refused by name if its format is later', async () => {
    const folder = scratch({ 'certificate.json': '{"formatVersion":4}' });
    await expect(verifyCertificate(folder)).rejects.toThrow(/formatVersion 4.*up to 3/);
  });
});

describe('nothing outside the folder is read', () => {
  it('through a link, though it leads to the right bytes', async () => {
    const [folder, outside] = [scratch(unsigned.files), join(scratch(), 'moved.csv')];
    renameSync(join(folder, 'summary.csv'), outside);
    symlinkSync(outside, join(folder, 'summary.csv'));
    expect(await causes(folder)).toMatch(/summary.csv is a link/);
  });

  it('through a name in either list', async () => {
    const [listed, recorded] = [scratch(unsigned.files), scratch(unsigned.files)];
    const hash = '0'.repeat(64);
    writeFileSync(join(listed, 'SHA256SUMS'), `${hash}  ../other.csv\n`, { flag: 'a' });
    forge(recorded, ({ files }) => Object.assign(files, { '../other.csv': hash }));
    expect(await causes(listed)).toMatch(/line 6 is not a hash and a name/);
    expect(await causes(recorded)).toMatch(/files.*malformed/);
  });
});
