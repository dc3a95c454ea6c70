// Issues certificates, and alters them as a careless or dishonest sender might.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readTestResult } from '../../dist/certificate/evidence/results.js';
import { issueCertificate } from '../../dist/certificate/issue.js';
import { readProfiles } from '../../dist/certificate/jurisdictions/profile.js';
import { playOn } from '../../dist/certificate/measurements.js';
import { runnerHere } from './runner.js';
import { simulationOf } from './simulation.js';

export const lendRunner = (work) => work(runnerHere);

export const playHere = playOn(runnerHere);

/** A game that passes in few rounds, since its cap on prices keeps the noise down. */
export const PASSING = {
  hands: 2,
  activeBettingStages: 'TURN',
  houseMargin: '3%',
  rounding: 'floor:0.01',
  maxOdds: 3,
  targetRtp: '65%',
  tolerance: '10%',
  rounds: 10_000,
  seed: 'passing',
};

export const NOTHING_STATED = {
  issuer: null,
  operator: null,
  reference: null,
  gameVersion: null,
  artifacts: [],
  tests: [],
  evidence: [],
  jurisdictions: [],
};

/** A result from elsewhere, as `--evidence` reads it. */
export function enclosed(result, file = 'evidence-1.json') {
  const text = JSON.stringify(result);
  return { file, text, result: readTestResult(text, file) };
}

export function issueHere(keys, { profiles = [], ...request } = {}) {
  const plan = { ...simulationOf(keys), name: 'test' };
  const stated = { ...NOTHING_STATED, ...request, jurisdictions: readProfiles(profiles) };
  return issueCertificate(plan, stated, playHere);
}

export function filesIn(folder) {
  return Object.fromEntries(
    readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]),
  );
}

const hashOf = (content) => createHash('sha256').update(content).digest('hex');

/** Rewrites SHA256SUMS for whatever the folder now holds. */
export function relist(folder) {
  const files = Object.entries(filesIn(folder)).filter(([name]) => name !== 'SHA256SUMS');
  const lines = files.reverse().map(([name, content]) => `${hashOf(content)}  ${name}\n`);
  writeFileSync(join(folder, 'SHA256SUMS'), lines.join(''));
}

export function rewrite(folder, name, change) {
  const path = join(folder, name);
  writeFileSync(path, change(readFileSync(path, 'latin1')), 'latin1');
}

/** Lets `edit` change certificate.json in place, and then recomputes every hash. */
export function forge(folder, edit = () => {}) {
  const files = filesIn(folder);
  const certificate = JSON.parse(files['certificate.json']);
  for (const name of Object.keys(certificate.files)) certificate.files[name] = hashOf(files[name]);
  edit(certificate);
  writeFileSync(join(folder, 'certificate.json'), JSON.stringify(certificate));
  relist(folder);
}
