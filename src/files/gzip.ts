import { createRequire } from 'node:module';
import type { Zlib } from 'node:zlib';
import type { Gunzip } from 'minizlib';
import { InputError } from '../core/errors.js';
import { CHUNK_BYTES } from './bytes.js';

/** The library loads on first use, as most files are not packed. */
const load = createRequire(import.meta.url);

const SIGNATURE = '1f8b08';
/** Deflate packs at most about 1,000 to 1, so a slice unpacks to at most 16 MB. */
const SLICE_BYTES = 16 * 1024;

/** The name that a file has once it is unpacked. */
export function withoutGz(name: string): string {
  return name.replace(/\.gz$/i, '');
}

/** What a gzip file holds, or any other file as it is. Every chunk but the last is full. */
export function* unpacked(chunks: Iterable<Buffer>, path: string): Generator<Buffer> {
  let gunzip: Gunzip | null | undefined;
  let ready: Buffer[] = [];
  function* fullChunks(): Generator<Buffer> {
    let rest = Buffer.concat(ready);
    for (; rest.length >= CHUNK_BYTES; rest = rest.subarray(CHUNK_BYTES))
      yield rest.subarray(0, CHUNK_BYTES);
    ready = rest.length > 0 ? [rest] : [];
  }
  try {
    for (const chunk of chunks) {
      if (gunzip === undefined) {
        const isPacked = chunk.toString('hex', 0, 3) === SIGNATURE;
        gunzip = isPacked ? gunzipOf(path, (piece) => ready.push(piece)) : null;
      }
      if (!gunzip) yield chunk;
      for (let start = 0; gunzip && start < chunk.length; start += SLICE_BYTES) {
        writeAll(gunzip, chunk.subarray(start, start + SLICE_BYTES));
        yield* fullChunks();
      }
    }
    gunzip?.end();
    yield* fullChunks();
    yield* ready;
  } finally {
    gunzip?.close();
  }
}

/**
 * A gzip file may be several joined end to end, with zero bytes between. zlib stops at such a zero
 * and drops the rest, so the zeros are skipped here.
 */
function writeAll(gunzip: Gunzip, slice: Buffer): void {
  for (let at = 0; at < slice.length; ) {
    gunzip.write(slice.subarray(at));
    at += (gunzip.handle as Zlib).bytesWritten;
    while (slice[at] === 0) at++;
  }
}

/** It works as it is written to, and checks each member's length and checksum. */
function gunzipOf(path: string, take: (piece: Buffer) => void): Gunzip {
  const gunzip: Gunzip = new (load('minizlib').Gunzip)({});
  return gunzip.on('data', take).on('error', (error) => {
    const cause = (error as Error).message.replace(/^(zlib: )+/, '');
    throw new InputError(`it is a gzip file that is damaged or cut short: ${cause}.`, path);
  });
}
