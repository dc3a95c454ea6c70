// From a studio's files to one signed certificate, by one command.
import { execFileSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { issueCertificate } from '../../dist/certificate/issue.js';
import { playInParts } from '../../dist/certificate/measurements.js';
import { verifyCertificate } from '../../dist/certificate/verify/verify.js';
import { reproducingCommand } from '../../dist/certificate/view/method.js';
import { filesIn, lendRunner, NOTHING_STATED, playHere } from '../support/certificates.js';
import { BIN, cli, expectRefusal, scratch } from '../support/cli.js';
import { simulationOf } from '../support/simulation.js';
import { adapter, decks, GAME, logOfPool, pool } from '../support/submission.js';

it('an engine, a pool and its log give one signed certificate, whose files are guarded', () => {
  const keys = generateKeyPairSync('ed25519');
  const encrypted = { cipher: 'aes-256-cbc', passphrase: 'open' };
  const env = { HEDGEEM_RTP_KEY_PASSPHRASE: 'open' };
  const cwd = scratch({
    'game.json': JSON.stringify(GAME),
    'adapter.mjs': `${adapter()}if (process.env.HEDGEEM_RTP_KEY_PASSPHRASE) throw new Error('given it');`,
    'decks.txt': decks(5200),
    'pool.csv': pool(5200),
    'month.csv': Buffer.from(logOfPool(5200, 6000).replace('stake', 'Einsatz'), 'utf16le'),
    'private.pem': keys.privateKey.export({ type: 'pkcs8', format: 'pem', ...encrypted }),
    'public.pem': keys.publicKey.export({ type: 'spki', format: 'pem' }),
  });
  const run = (args) => {
    const result = cli(args, { cwd, env });
    expect([args, result.status, result.stderr]).toEqual([args, 0, '']);
    return result;
  };
  writeFileSync(join(cwd, 'shuffle.json'), run('shuffle decks.txt --json').stdout);
  const certify = 'certify game.json --workers 1 --out cert';
  const issued = run(
    `${certify} --private-key private.pem --json --engine adapter.mjs --pool pool.csv --evidence shuffle.json ` +
      '--bet-log month.csv --encoding utf-16le --column stake=Einsatz',
  );
  expect(issued.json().testedSoftware).toEqual(['engine', 'pool', 'bet-log']);
  const enclosed = 'cert/evidence-1-shuffle.json';
  expect(issued.read(enclosed)).toBe(issued.read('shuffle.json'));
  run('verify cert --public-key public.pem --workers 1');

  const tool = `hedgeem-rtp() { '${process.execPath}' '${BIN}' "$@"; }`;
  const again = `${tool}\n${reproducingCommand(issued.json()).join(' ')}`;
  execFileSync('bash', ['-ec', again], { cwd: join(cwd, 'cert'), env: { ...process.env, ...env } });
  expect(filesIn(join(cwd, 'again'))).toEqual(filesIn(join(cwd, 'cert')));

  expectRefusal(cli(`shuffle decks.txt --junit ${enclosed}`, { cwd }), 'part of a certificate');
  writeFileSync(join(cwd, 'summary.csv'), 'a file of the game');
  for (const flag of ['--artifact', '--bet-log']) {
    expectRefusal(cli(`certify game.json --out . ${flag} summary.csv`, { cwd }), 'the input');
  }

  // Issued again in place, it keeps what it is given and none of the other results.
  run(`${certify} --force --evidence ${enclosed}`);
  const kept = readdirSync(join(cwd, 'cert')).filter((name) => /^(evidence|test)-/.test(name));
  expect(kept).toEqual(['evidence-1-shuffle.json']);
});

it('a certificate whose net results start part of the way through still verifies', async () => {
  const plan = { ...simulationOf({ hands: 2, rounds: 9000, strategy: 'favourite' }), name: 'test' };
  const resumed = (simulation) =>
    playHere({ ...simulation, netFromRound: 4096, spreadFromRound: 4096 });
  const play = playInParts(resumed, 4, playHere);
  const { certificate, files } = await issueCertificate(plan, NOTHING_STATED, play);
  expect(certificate.games[0].houseNet.firstRound).toBe(4096);
  expect((await verifyCertificate(scratch(files), { lendRunner })).verified).toBe(true);
});
