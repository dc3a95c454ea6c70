import { type Channel, channel } from 'node:diagnostics_channel';
import { closeSync, openSync, readSync } from 'node:fs';
import { fileError } from '../core/errors.js';
import { noteInput } from './guard.js';

export const MEGABYTE: number = 2 ** 20;
export const CHUNK_BYTES: number = 64 * 1024;
/** Hears `{ path, bytes }` as a file is read, so that a command can show its progress. */
export const BYTES_READ: Channel = channel('hedgeem-rtp:bytes-read');
const STANDARD_INPUT = ['-', '/dev/stdin'];
const RETRY_MILLISECONDS = 5;

export function isStandardInput(path: string): boolean {
  return STANDARD_INPUT.includes(path);
}

/** A file, pipe or device in chunks. Every chunk but the last is full, however a pipe is fed. */
export function* byteChunks(path: string): Generator<Buffer> {
  noteInput(isStandardInput(path) ? '-' : path);
  let file = 0;
  try {
    if (!isStandardInput(path)) file = openSync(path, 'r');
    let chunk: Buffer;
    let bytes = 0;
    do {
      chunk = readChunk(file);
      bytes += chunk.length;
      BYTES_READ.publish({ path, bytes });
      if (chunk.length > 0) yield chunk;
    } while (chunk.length === CHUNK_BYTES);
  } catch (error) {
    throw fileError(error, 'read', path);
  } finally {
    if (file !== 0) closeSync(file);
  }
}

function readChunk(file: number): Buffer {
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  let filled = 0;
  while (filled < CHUNK_BYTES) {
    try {
      const read = readSync(file, chunk, filled, CHUNK_BYTES - filled, null);
      if (read === 0) break;
      filled += read;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      // Windows reports the end of a pipe as an error.
      if (code === 'EOF') break;
      if (code !== 'EAGAIN') throw error;
      // An inherited standard input may be non-blocking, and its writer slower than we are.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MILLISECONDS);
    }
  }
  return chunk.subarray(0, filled);
}
