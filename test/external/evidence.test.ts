// From an engine, a file of decks and a pool to one signed certificate, by commands alone.
import { generateKeyPairSync, hash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { issueCertificate } from '../../dist/certificate/issue.js';
import { playInParts } from '../../dist/certificate/measurements.js';
import { verifyCertificate } from '../../dist/certificate/verify/verify.js';
import { lendRunner, NOTHING_STATED, playHere } from '../support/certificates.js';
import { cli, expectRefusal, ROOT, scratch } from '../support/cli.js';
import { simulationOf } from '../support/simulation.js';

// A pool this small needs a wide margin and a low cap, or some seat would beat it.
const GAME =
  '{ hands: 2, activeBettingStages: POST-FLOP+TURN, houseMargin: 10%, rounding: "floor:0.01", ' +
  'maxOdds: 10, stake: 25, targetRtp: 85%, tolerance: 5%, seed: lab, rounds: 60000 }';
const DECK = [...'23456789TJQKA'].flatMap((rank) => [...'cdhs'].map((suit) => rank + suit));

function dealOf(_, round) {
  const [deck, bytes] = [[...DECK], hash('sha512', `${round}`, 'buffer')];
  const draw = (_, at) => deck.splice(bytes.readUInt32LE(4 * at) % deck.length, 1);
  return Array.from({ length: 9 }, draw).join(' ');
}

it('an engine, decks and a pool give one signed certificate, whose files are guarded', () => {
  const keys = generateKeyPairSync('ed25519');
  const cwd = scratch({
    'game.yaml': GAME,
    'engine.mjs': readFileSync(join(ROOT, 'test', 'audit', 'conform', 'engine.js')),
    'decks.txt': Array.from({ length: 6000 }, dealOf).join('\n'),
    'private.pem': keys.privateKey.export({ type: 'pkcs8', format: 'pem' }),
    'public.pem': keys.publicKey.export({ type: 'spki', format: 'pem' }),
  });
  const run = (args, into) => {
    const result = cli(args, { cwd });
    expect([args, result.status, result.stderr]).toEqual([args, 0, expect.any(String)]);
    if (into) writeFileSync(join(cwd, into), result.stdout);
    return result;
  };
  run('table generate game.yaml --deals 2000 --out pool.csv --workers 1');
  run('conform engine.mjs --scenario game.yaml --rounds 200 --json', 'conform.json');
  run('shuffle decks.txt --json', 'shuffle.json');
  run('table check pool.csv --pool --scenario game.yaml --json', 'pool.json');
  const certify = 'certify game.yaml --workers 1 --out cert';
  const issued = run(
    `${certify} --game-version 5.2.0 --artifact engine.mjs --private-key private.pem --json ` +
      '--evidence conform.json --evidence shuffle.json --evidence pool.json',
  );
  const { artifacts, evidence } = issued.json();
  expect(artifacts).toEqual([
    { name: 'engine.mjs', sha256: hash('sha256', issued.read('engine.mjs')) },
  ]);
  expect(evidence.map(({ verdict }) => verdict)).toEqual(['PASS', 'PASS', 'PASS']);
  expect(issued.read('cert/evidence-3-table-check.json')).toBe(issued.read('pool.json'));
  expect(run('verify cert --public-key public.pem --workers 1').stdout).toMatch(
    /VERIFIED.*not\s+rerun.*Certified verdict: PASS/s,
  );

  const enclosed = 'cert/evidence-2-shuffle.json';
  expectRefusal(cli(`shuffle decks.txt --junit ${enclosed}`, { cwd }), 'part of a certificate');
  const loose = 'evidence-1-conform.json';
  writeFileSync(join(cwd, loose), issued.read('conform.json'));
  expectRefusal(cli(`certify game.yaml --out . --evidence ${loose}`, { cwd }), 'the input');
  writeFileSync(join(cwd, 'summary.csv'), 'a file of the game');
  expectRefusal(cli('certify game.yaml --out . --artifact summary.csv', { cwd }), 'the input');

  // Issued again in place, it keeps what it is given and none of the other evidence.
  run(`${certify} --force --evidence ${enclosed}`);
  const kept = readdirSync(join(cwd, 'cert')).filter((name) => name.startsWith('evidence'));
  expect(kept).toEqual(['evidence-1-shuffle.json']);
  expect(issued.read(`cert/${kept[0]}`)).toBe(issued.read('shuffle.json'));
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
