import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { InputError } from './errors.js';

const WASM_MODULES = ['cards', 'equity', 'hedgeem', 'exact'] as const;

/** Loads a library where it is first needed, and so keeps it out of every command's start. */
export const load = createRequire(import.meta.url);

export const VERSION: string = load('#package').version;

/** The path of a file that ships with this package. */
export function packagePath(...parts: string[]): string {
  return join(dirname(load.resolve('#package')), ...parts);
}

type WasmModule = (typeof WASM_MODULES)[number];

// Node has this global, but its types come only with the whole DOM.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: unknown };
};

/** What every module exports. No module grows its memory, so views of it stay valid. */
export interface WasmExports {
  memory: { buffer: ArrayBuffer };
}

/** An exported constant: here, always an address or a size. */
export interface WasmConstant {
  value: number;
}

function wasmBytes(name: WasmModule): Buffer {
  return readFileSync(packagePath('dist', 'wasm', `${name}.wasm`));
}

/** Node reserves 10 GB of addresses for each WebAssembly module in each thread, and uses little. */
export function addressSpaceError(): InputError {
  return new InputError(
    'there is not enough address space. Lift the limit (ulimit -v), or set ' +
      'NODE_OPTIONS=--disable-wasm-trap-handler and allow 2 GB, plus 0.25 GB for each of --workers.',
  );
}

export function loadWasm<Exports extends WasmExports>(name: WasmModule): Exports {
  if (typeof WebAssembly === 'undefined') {
    throw new InputError(
      'WebAssembly is needed, and this Node has none. Run it without --jitless and ' +
        '--no-expose-wasm, which may be in NODE_OPTIONS.',
    );
  }
  try {
    return new WebAssembly.Instance(new WebAssembly.Module(wasmBytes(name))).exports as Exports;
  } catch (error) {
    if (error instanceof RangeError) throw addressSpaceError();
    if (!/SIMD/.test(String(error))) throw error;
    throw new InputError('WebAssembly SIMD is needed: on x86, a processor with SSE4.1.');
  }
}

/** SHA-256 of the WebAssembly modules, one after another. */
export function kernelHash(): string {
  const hash = createHash('sha256');
  for (const name of WASM_MODULES) hash.update(wasmBytes(name));
  return hash.digest('hex');
}
