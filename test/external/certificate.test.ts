// Certificates as a third party meets them: through openssl, sha256sum and a PDF reader.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { reproducingCommand } from '../../dist/certificate/view/method.js';
import { filesIn } from '../support/certificates.js';
import { BIN, cli, ROOT, scratch } from '../support/cli.js';

const LADDER = '--margin 3% --rounding ladder --target 97% --seed 1 --rounds 100k';

function shell(script, cwd) {
  const tool = `hedgeem-rtp() { '${process.execPath}' '${BIN}' "$@"; }`;
  return execFileSync('bash', ['-ec', `${tool}\n${script}`], {
    cwd,
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
  });
}

const pageOne = (cwd) =>
  shell('pdftotext -raw -l 1 cert/certificate.pdf -', cwd).replace(/\s+/g, ' ');

/** Words that reach into the side margins, or off the page. */
function wordsOutside(cwd) {
  const boxes = shell(
    'pdftotext -bbox cert/certificate.pdf cert.html; grep "<word" cert.html | cut -d\\" -f2,6,8,9',
    cwd,
  );
  return boxes
    .trim()
    .split('\n')
    .filter((line) => {
      const [left, right, bottom] = line.split('"').map(Number);
      return !(left > 46 && right < 550 && bottom < 830);
    });
}

it("the manual's commands make a key, sign, and check with and without this tool", () => {
  const manual = readFileSync(join(ROOT, 'docs', 'certificates.md'), 'utf8');
  const script = [...manual.matchAll(/```sh\n(.*?)```/gs)].map(([, block]) => block).join('');
  const cwd = scratch();
  const output = shell(script, cwd);
  for (const line of [/signed by your key/, /certificate.pdf: OK/, /Signature Verified Success/]) {
    expect(output).toMatch(line);
  }
  const [, fingerprint] = /^(\w{64}) {2}-$/m.exec(output);
  expect(shell('pdftotext cert/certificate.pdf -', cwd)).toContain(fingerprint);
  const secret = readFileSync(join(cwd, 'private.pem'), 'utf8').split('\n')[1];
  const seed = Buffer.from(secret, 'base64').subarray(-32);
  for (const content of [Buffer.from(output), ...Object.values(filesIn(join(cwd, 'cert')))]) {
    for (const form of [secret, seed, seed.toString('hex')])
      expect(content.includes(form)).toBe(false);
  }
});

it("page one gives the answer, and the PDF's own command writes the same bytes again", () => {
  const cwd = scratch({
    'own.yaml': 'rules: [{ basis: average, minimum: 90%, source: Policy 4 }]',
  });
  const names = ["Société d'Essais Łódź", 'ООО «Казино Ёлка»', '$HOME (office) \\ 2026/14'];
  const particulars = ['--issuer', names[0], '--operator', names[1], '--reference', names[2]];
  const args = `certify ${LADDER} --out cert --workers 1 --jurisdiction gli-19,nevada,own.yaml`;
  const env = { SOURCE_DATE_EPOCH: '1767225600', TZ: 'Asia/Tokyo', LC_ALL: 'de_DE.UTF-8' };
  const run = cli([...args.split(' '), ...particulars], { cwd, env });
  expect(run.status).toBe(1);

  const text = pageOne(cwd);
  for (const part of [...names, 'Texas HedgeEm', '97% ± 0.1%', '2026-01-01 00:00:00 UTC']) {
    expect(text).toContain(part);
  }
  expect(text).toMatch(
    /MODEL ALONE FAIL.*EXACT RTP 91\.\d{4}%.*TOP AWARD £700.*ROUND PAYS £105,000.*4 hands, POST-FLOP/,
  );
  expect(text).toMatch(/a model of the game.*operator’s software was not tested/);
  expect(text).toMatch(
    /GLI-19 .*? PASS Nevada, Regulation 14\.040.*48\.78% \(round \d+, \w{4} against .*? FAIL/,
  );

  const command = reproducingCommand(JSON.parse(run.read('cert/certificate.json'))).join(' ');
  shell(`${command} --workers 3 || test $? = 1`, join(cwd, 'cert'));
  expect(filesIn(join(cwd, 'again'))).toEqual(filesIn(join(cwd, 'cert')));
  const verified = cli('verify cert --workers 2 --json', { cwd });
  expect([verified.status, verified.json().verified]).toEqual([1, true]);

  const simulated = cli('simulate cert/certificate.json --out plain', { cwd });
  expect(simulated.read('plain/summary.csv')).toBe(run.read('cert/summary.csv'));
});

it('a rejected shuffle makes a passing game inconclusive', () => {
  // One seed in a hundred is rejected by chance, and 31 is the first.
  const run = cli(
    'certify --margin 3% --rounding none --target 97% --seed 31 --rounds 500k --out cert',
  );
  expect(run.status).toBe(3);
  expect(pageOne(run.cwd)).toMatch(
    /ALONE INCONCLUSIVE.*a target of 97% .* PASS The model’s dealer is fair .* 1 of/,
  );
});

it('nothing runs off the page, with 30 cells and the longest text', () => {
  const [long, rounding] = ['W'.repeat(200), 'none,ladder,floor:0.1,nearest:0.1,floor:0.01'];
  const run = cli(
    `certify --hands 2,6 --margin 1%,3%,5% --rounding ${rounding} --target from-margin --rounds 500 ` +
      `--stages all --jurisdiction nevada,malta --issuer ${long} --seed ${long} --out cert`,
  );
  expect(run.status).toBe(1);
  expect(wordsOutside(run.cwd)).toEqual([]);
  expect(shell('pdftotext cert/certificate.pdf -', run.cwd)).toContain('cell 30 of 30');
});
