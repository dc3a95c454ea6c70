import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { fileError } from '../core/errors.js';
import { byteChunks, isStandardInput } from './bytes.js';
import { decodeChunks, encodingOf } from './decoding.js';
import { unpacked } from './gzip.js';
import { type Extent, TempFile } from './temp-file.js';

/** A file that can be read from its start any number of times, even by two readers at once. */
export class Source {
  /** In bytes, as it is stored. Undefined for a pipe. */
  readonly size: number | undefined;
  private readonly spool?: Spool;
  private hash?: string;
  /** A guess takes 10 ms, and a file is opened several times. */
  private guessedEncoding?: string;

  constructor(
    readonly path: string,
    private readonly encoding?: string,
  ) {
    this.size = isStandardInput(path) ? undefined : sizeOf(path);
    if (this.size === undefined) this.spool = new Spool(byteChunks(path));
  }

  /** As they are stored, even if that is packed. */
  storedBytes(): Iterable<Buffer> {
    return this.spool?.chunks() ?? byteChunks(this.path);
  }

  bytes(): Iterable<Buffer> {
    return unpacked(this.storedBytes(), this.path);
  }

  text(): Iterable<string> {
    return decodeChunks(this.bytes(), this.path, this.encoding, (start) => {
      this.guessedEncoding ??= encodingOf(start);
      return this.guessedEncoding;
    });
  }

  /** Of the file as it is stored, so that `sha256sum` gives the same. */
  sha256(): string {
    if (this.hash) return this.hash;
    const hash = createHash('sha256');
    for (const chunk of this.storedBytes()) hash.update(chunk);
    this.hash = hash.digest('hex');
    return this.hash;
  }

  close(): void {
    this.spool?.close();
  }
}

function sizeOf(path: string): number | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() ? stats.size : undefined;
  } catch (error) {
    throw fileError(error, 'read', path);
  }
}

/** A pipe gives its bytes once, so they are kept on disk as they arrive. */
class Spool {
  private readonly file = new TempFile();
  private readonly extents: Extent[] = [];

  constructor(private readonly pipe: Generator<Buffer>) {}

  *chunks(): Generator<Buffer> {
    for (let index = 0; index < this.extents.length || this.pull(); index++) {
      yield this.file.read(this.extents[index]);
    }
  }

  close(): void {
    this.pipe.return(undefined);
    this.file.close();
  }

  private pull(): boolean {
    const { done, value: chunk } = this.pipe.next();
    if (!done) this.extents.push(this.file.append(chunk));
    return !done;
  }
}
