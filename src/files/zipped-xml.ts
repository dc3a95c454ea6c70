// Streams the XML parts of a zip file, unpacking only a little at a time.

import { crc32 } from 'node:zlib';
import AdmZip from 'adm-zip';
import { InflateRaw } from 'minizlib';
import { Parser } from 'saxen';
import { InputError } from '../core/errors.js';
import { BYTES_READ, MEGABYTE } from './bytes.js';
import { MAX_ROW_LENGTH } from './rows.js';

/** Deflate packs at most about 1,000 to 1, so a slice unpacks to at most 16 MB. */
const SLICE_BYTES = 16 * 1024;
/** Few enough rows to hold, even if each has a cell in a sheet's last column. */
const STEP_BYTES = 8 * 1024;
/** What any part may unpack to, and more for each byte of the file. Real ones are near 10 to 1. */
const UNPACKED = { least: 200 * MEGABYTE, perByte: 200 };
const STORED = 0;
/** A part is in UTF-8 unless it starts with a byte order mark, or a `<`, of two bytes. */
const UTF_16: Readonly<Record<string, string>> = {
  fffe: 'utf-16le',
  '3c00': 'utf-16le',
  feff: 'utf-16be',
  '003c': 'utf-16be',
};

/** Elements are named without their namespace's prefix. */
export interface XmlHandlers {
  open(name: string, attributes: () => Record<string, string>): void;
  text?(text: string): void;
  close?(name: string): void;
}

export class ZippedXml {
  private readonly parts = new Map<string, AdmZip.IZipEntry>();
  private readonly mostUnpacked: number;
  private readonly packedBytes: number;

  constructor(
    readonly path: string,
    bytes: Buffer,
  ) {
    this.packedBytes = bytes.length;
    this.mostUnpacked = UNPACKED.least + UNPACKED.perByte * bytes.length;
    for (const entry of this.orDamaged(() => new AdmZip(bytes).getEntries())) {
      this.parts.set(partKey(entry.entryName), entry);
    }
  }

  has(name: string): boolean {
    return this.parts.has(partKey(name));
  }

  /** Parses a whole part, for a caller that keeps what it holds. */
  parse(name: string, mostBytes: number, handlers: XmlHandlers): void {
    for (const _ of this.stream(name, handlers, mostBytes));
  }

  /** What a part unpacks to. */
  sizeOf(name: string, mostBytes: number): number {
    const { size } = this.entry(name).header;
    const limit = Math.min(mostBytes, this.mostUnpacked);
    if (size <= limit) return size;
    const megabytes = Math.floor(limit / MEGABYTE);
    const reason = `a part of it unpacks to more than the limit of ${megabytes} MB. Save it as CSV.`;
    throw new InputError(reason, this.path);
  }

  /** Parses a part, and pauses after each step of it. */
  *stream(name: string, handlers: XmlHandlers, mostBytes = this.mostUnpacked): Generator<void> {
    let sinceTag = 0;
    const parser = xmlParser(handlers, () => {
      sinceTag = 0;
    });
    let decoder: InstanceType<typeof TextDecoder> | undefined;
    for (const bytes of this.unpacked(this.entry(name), this.sizeOf(name, mostBytes))) {
      for (let start = 0; start < bytes.length; start += STEP_BYTES) {
        const step = bytes.subarray(start, start + STEP_BYTES);
        decoder ??= new TextDecoder(UTF_16[step.toString('hex', 0, 2)] ?? 'utf-8', { fatal: true });
        const text = this.orDamaged(() => decoder?.decode(step, { stream: true }) ?? '');
        sinceTag += text.length;
        if (sinceTag > 2 * MAX_ROW_LENGTH) throw this.damaged();
        this.orDamaged(() => parser.write(text));
        yield;
      }
    }
    this.orDamaged(() => parser.end());
    yield;
  }

  private entry(name: string): AdmZip.IZipEntry {
    const entry = this.parts.get(partKey(name));
    if (!entry) throw this.damaged();
    return entry;
  }

  private *unpacked(entry: AdmZip.IZipEntry, size: number): Generator<Buffer> {
    const packed = this.orDamaged(() => entry.getCompressedData());
    const ready: Buffer[] = [];
    const inflate = new InflateRaw({}).on('data', (bytes) => ready.push(bytes));
    inflate.on('error', () => {
      throw this.damaged();
    });
    let [length, checksum] = [0, 0];
    try {
      for (let start = 0; start < packed.length && length <= size; start += SLICE_BYTES) {
        const slice = packed.subarray(start, start + SLICE_BYTES);
        BYTES_READ.publish({ path: this.path, bytes: (this.packedBytes * start) / packed.length });
        if (entry.header.method === STORED) ready.push(slice);
        else inflate.write(slice);
        for (const bytes of ready.splice(0)) {
          length += bytes.length;
          checksum = crc32(bytes, checksum);
          if (length <= size) yield bytes;
        }
      }
    } finally {
      inflate.close();
    }
    if (length !== size || checksum !== entry.header.crc) throw this.damaged();
  }

  damaged(): InputError {
    return new InputError(
      'it is damaged or cut short, or is some other zip file than an xlsx workbook.',
      this.path,
    );
  }

  private orDamaged<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw error instanceof InputError ? error : this.damaged();
    }
  }
}

/** Writers differ in letter case, and in their slashes. */
function partKey(name: string): string {
  return name.replaceAll('\\', '/').replace(/^\//, '').toLowerCase();
}

function xmlParser({ open, text, close }: XmlHandlers, onTagClosed: () => void): Parser {
  const local = (name: string): string => name.slice(name.indexOf(':') + 1);
  const parser = new Parser();
  parser.on('openTag', (name, attributes, decode) =>
    open(local(name), () => {
      const decoded: Record<string, string> = {};
      for (const [key, value] of Object.entries(attributes())) decoded[local(key)] = decode(value);
      return decoded;
    }),
  );
  parser.on('text', (value, decode) => text?.(decode(value)));
  parser.on('cdata', (value) => text?.(value));
  parser.on('closeTag', (name) => {
    onTagClosed();
    close?.(local(name));
  });
  return parser;
}
