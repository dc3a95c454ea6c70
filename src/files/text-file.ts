import { InputError } from '../core/errors.js';
import { grouped } from '../core/format.js';
import { byteChunks, MEGABYTE } from './bytes.js';
import { decodeChunks } from './decoding.js';
import { unpacked } from './gzip.js';

/** A whole text file, gzipped or not, in any usual encoding, with `\n` for every line end. */
export function readTextFile(path: string, maxBytes: number, encoding?: string): string {
  const chunks = limitedChunks(unpacked(byteChunks(path), path), maxBytes, path);
  return [...decodeChunks(chunks, path, encoding)].join('');
}

/** Counts what is read, since a pipe or a device has no size to ask for. */
export function* limitedChunks(
  chunks: Iterable<Buffer>,
  maxBytes: number,
  path: string,
): Generator<Buffer> {
  let bytes = 0;
  for (const chunk of chunks) {
    bytes += chunk.length;
    if (bytes > maxBytes) {
      throw new InputError(`it is larger than the limit of ${sizeName(maxBytes)}`, path);
    }
    yield chunk;
  }
}

function sizeName(bytes: number): string {
  const megabyte = [MEGABYTE, 1e6].find((unit) => bytes % unit === 0);
  return megabyte ? `${grouped(bytes / megabyte)} MB` : `${grouped(bytes)} bytes`;
}
