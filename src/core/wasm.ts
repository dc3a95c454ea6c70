// Starts a WebAssembly module, in Node or in a browser.
import { InputError } from './errors.js';

// Declared here, since TypeScript's types for WebAssembly come only with those of the whole DOM.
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

function bytesOf(base64: string): Uint8Array {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** Node reserves 10 GB of addresses for each WebAssembly module in each thread, and uses little. */
export function addressSpaceError(): InputError {
  return new InputError(
    'there is not enough address space. Lift the limit (ulimit -v), or set ' +
      'NODE_OPTIONS=--disable-wasm-trap-handler and allow 2 GB, plus 0.25 GB for each of --workers.',
  );
}

/** @param base64 One of those in `kernels.js`. */
export function loadWasm<Exports extends WasmExports>(base64: string): Exports {
  const isNode = 'process' in globalThis;
  if (typeof WebAssembly === 'undefined') {
    throw new InputError(
      isNode
        ? 'WebAssembly is needed, and this Node has none. Run it without --jitless and ' +
            '--no-expose-wasm, which may be in NODE_OPTIONS.'
        : 'WebAssembly is needed, and this browser has it turned off.',
    );
  }
  try {
    return new WebAssembly.Instance(new WebAssembly.Module(bytesOf(base64))).exports as Exports;
  } catch (error) {
    if (error instanceof RangeError && isNode) throw addressSpaceError();
    if (!/SIMD/.test(String(error))) throw error;
    throw new InputError('WebAssembly SIMD is needed: on x86, a processor with SSE4.1.');
  }
}
