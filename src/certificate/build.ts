// Which build wrote a certificate. Any build must reproduce its figures, but only the same one can
// be held to its wording and to the bytes of its PDF.

import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { kernelHash, packagePath, VERSION } from '../core/package.js';
import { sha256 } from '../core/sha256.js';
import { printable, quote } from '../core/text.js';

export interface Build {
  version: string;
  kernelHash: string;
  /** Of this tool's JavaScript and profiles. Between releases they change while the version does not. */
  codeHash: string;
  /** An install may pick newer ones, which give other bytes. */
  pdfLibraries: string;
}

/** Each library with those that it is installed under. */
const PDF_LIBRARIES = [['pdfmake', 'pdfkit', 'fontkit'], ['@observablehq/plot']];

const NAMES: Record<keyof Build, string> = {
  version: 'version',
  kernelHash: 'kernel hash',
  codeHash: 'code hash',
  pdfLibraries: 'set of PDF libraries',
};

function codeHash(): string {
  const hashesIn = (folder: string, extension: string): string[] =>
    readdirSync(packagePath(folder), { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith(extension))
      .map((name) => sha256(readFileSync(packagePath(folder, name))));
  const hashes = [...hashesIn('dist', '.js'), ...hashesIn('scenarios/jurisdictions', '.yaml')];
  return sha256(hashes.sort().join(''));
}

/** Their manifests are looked for by path, since not all of them export one. */
function versionsOf([name, ...under]: string[], parent = packagePath('package.json')): string[] {
  const folders = createRequire(parent).resolve.paths(name) ?? [];
  const manifest = folders.map((folder) => join(folder, name, 'package.json')).find(existsSync);
  if (!manifest) return [];
  const { version } = JSON.parse(readFileSync(manifest, 'utf8'));
  return [
    `${name} ${version}`,
    ...(under.length > 0 ? versionsOf(under, realpathSync(manifest)) : []),
  ];
}

let build: Build | undefined;

export function thisBuild(): Build {
  build ??= {
    version: VERSION,
    kernelHash: kernelHash(),
    codeHash: codeHash(),
    pdfLibraries: PDF_LIBRARIES.flatMap((chain) => versionsOf(chain)).join(', '),
  };
  return build;
}

function differingFields(other: Build): (keyof Build)[] {
  return (Object.keys(NAMES) as (keyof Build)[]).filter((key) => other[key] !== thisBuild()[key]);
}

export function hasThisCode(other: Build): boolean {
  return differingFields(other).every((key) => key === 'pdfLibraries');
}

export function otherBuildNotes(other: Build): string[] {
  return differingFields(other).map((key) => {
    const [theirs, ours] = [other[key], thisBuild()[key]].map((text) =>
      key === 'pdfLibraries' ? printable(text) : quote(text.replace(/^(\w{16})\w{48}$/, '$1...')),
    );
    return `It was written with another ${NAMES[key]}: ${theirs}, where this tool has ${ours}.`;
  });
}
