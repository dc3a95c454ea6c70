// The only way that verification reads a file: by a plain name, and never through a link.

import { lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileError, InputError } from '../../core/errors.js';
import { printable } from '../../core/text.js';
import { MEGABYTE } from '../../files/bytes.js';
import { JSON_FILE, PDF_FILE, SUMS_FILE } from '../files.js';

const LARGEST_FILE_MB = 256;

/** A file's bytes, or a sentence that says why there are none. */
export type Reading = Buffer | string;

export class CertificateFolder {
  readonly names: readonly string[];
  /** Each file is read once, so that every check sees the same bytes. */
  private readonly readings = new Map<string, Reading>();

  constructor(readonly path: string) {
    try {
      this.names = readdirSync(path).sort();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOTDIR') throw fileError(error, 'read', path);
      throw new InputError('it is not a folder. Give the folder that certify wrote.', path);
    }
    if (![JSON_FILE, PDF_FILE, SUMS_FILE].some((name) => this.names.includes(name))) {
      throw new InputError(`it holds no certificate: there is no ${JSON_FILE}.`, path);
    }
  }

  read(name: string): Reading {
    const reading = this.readings.get(name) ?? this.load(name);
    this.readings.set(name, reading);
    return reading;
  }

  private load(name: string): Reading {
    if (!this.names.includes(name)) return `${printable(name)} is missing.`;
    const path = join(this.path, name);
    try {
      const stats = lstatSync(path);
      if (!stats.isFile())
        return `${name} is a link or a folder, not a plain file, and was not read.`;
      if (stats.size <= LARGEST_FILE_MB * MEGABYTE) return readFileSync(path);
    } catch (error) {
      throw fileError(error, 'read', path);
    }
    throw new InputError(`it is larger than the limit of ${LARGEST_FILE_MB} MB.`, path);
  }
}
