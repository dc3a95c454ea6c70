import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { cli, expectRefusal, ROOT, scratch } from '../support/cli.js';

const STATED = '--margin 3% --rounding none --target 97%';
const KEPT = join(ROOT, 'test', 'fixtures', 'certificates');

describe('certify', () => {
  it('refuses a silent default, and leaves no folder', () => {
    const run = cli('certify --target 97% --out cert');
    expectRefusal(run, 'houseMargin and rounding', '--margin', '--rounding');
    expect(readdirSync(run.cwd)).toEqual([]);
  });

  it('replaces a certificate only by force, and leaves no old signature', () => {
    const cwd = scratch({ 'certificate.json': 'old', 'certificate.sig': 'old' });
    const args = `certify ${STATED} --hands 2 --rounds 20 --out . --json --workers 1`;
    const refused = cli(args, { cwd });
    expectRefusal(refused, '--force');
    expect(refused.read('certificate.json')).toBe('old');

    const forced = cli(`${args} --force`, { cwd });
    expect([forced.status, forced.json().verdict]).toEqual([3, 'INCONCLUSIVE']);
    expect(JSON.parse(forced.read('certificate.json'))).toEqual(forced.json());
    expect(readdirSync(cwd).sort().join(' ')).toBe(
      'SHA256SUMS certificate.json certificate.pdf payouts.csv stages.csv summary.csv',
    );
  });
});

describe('verify', () => {
  // Never write this fixture again: it stands for certificates that regulators already hold.
  it('accepts the kept certificate of format 1', () => {
    const key = join(KEPT, 'format-1.public.pem');
    const run = cli(['verify', join(KEPT, 'format-1'), '--public-key', key, '--json']);
    const { checks, ...outcome } = run.json();
    expect(checks.slice(0, 5).filter(({ status }) => status !== 'passed')).toEqual([]);
    expect(outcome).toMatchObject({ signature: 'signed-by-your-key', certifiedVerdict: 'FAIL' });
    expect([outcome.verified, run.status]).toEqual([true, 1]);
  });

  it('exits 1 for a broken certificate, and 2 where there is none', () => {
    const broken = cli('verify .', { cwd: scratch({ SHA256SUMS: '' }) });
    expect(broken.status).toBe(1);
    expect(broken.stdout).toMatch(/certificate.json is missing.*NOT VERIFIED/s);
    expectRefusal(cli('verify .'), 'holds no certificate');
  });
});

it('certify names the flag whose text the PDF cannot print', () => {
  expectRefusal(cli('certify --out c --issuer 株式会社'), '--issuer: the PDF cannot print');
});
