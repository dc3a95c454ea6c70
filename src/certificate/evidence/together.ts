// What the results say when they are taken together: how the game deals, and whether they can all
// be of one game.

import type { HashedFile } from '../../audit/provenance.js';
import { listOf, quote } from '../../core/text.js';
import type { Evidence } from './evidence.js';
import type { PoolFigures } from './software.js';

export interface RealSoftware {
  artifacts: HashedFile[];
  /** The results of the tests that `certify` ran. */
  tests: Evidence[];
  /** Results from elsewhere, which are only reported. */
  evidence: Evidence[];
}

/** The pool that the game serves its deals from. */
export interface DealtPool extends PoolFigures {
  /** If not, its figures are only reported. */
  isTested: boolean;
}

/** Null for a game that deals afresh. A log may say that there is a pool, and give no figures of it. */
export function poolOf({ tests, evidence }: RealSoftware): DealtPool | null {
  const all = [...tests, ...evidence];
  const measured = all.find(({ pool }) => pool);
  if (measured?.pool) return { ...measured.pool, isTested: tests.includes(measured) };
  return all.some(({ poolHash }) => poolHash)
    ? { deals: 0, stake: 0, rtp: null, isTested: false }
    : null;
}

function ofNames({ artifacts, tests, evidence }: RealSoftware): string[] {
  const files = [...artifacts, ...[...tests, ...evidence].flatMap(({ files }) => files)];
  const hashByName = new Map(files.map(({ name, sha256 }) => [name, sha256]));
  const names = files
    .filter(({ name, sha256 }) => hashByName.get(name) !== sha256)
    .map(({ name }) => quote(name));
  if (names.length === 0) return [];
  const which = listOf([...new Set(names)].slice(0, 3), 'and');
  return [
    `Files with different hashes share the name ${which}, so it is not clear which is the game’s. If both are, rename one.`,
  ];
}

function ofPools({ tests, evidence }: RealSoftware, cells: number): string[] {
  const all = [...tests, ...evidence];
  const hashes = new Set(all.flatMap(({ poolHash }) => poolHash ?? []));
  if (hashes.size === 0) return [];
  const pools = all.filter(({ pool }) => pool);
  return [
    hashes.size > 1 && 'The results are of different pools.',
    pools.length === 0 &&
      'A log is of a game that deals from a pool, and no result says what that pool returns.',
    pools.some((pool) => pool.cells.length > 0 && pool.cells.length < cells) &&
      'The pool is for only some of the cells.',
    all.some(({ software, poolHash }) => software === 'bet-log' && !poolHash) &&
      'The game deals from a pool, but a log was audited as if it dealt afresh.',
  ].filter((sentence) => sentence !== false);
}

/** Why the files and results may not all be of the one game. */
export function conflictsOf(real: RealSoftware, cells: number): string[] {
  return [...ofNames(real), ...ofPools(real, cells)];
}
