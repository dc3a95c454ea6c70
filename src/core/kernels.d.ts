// The compiled `assembly` folders, in base64. scripts/build.js writes this module, so that the
// WebAssembly is imported like any other code, with no file to read or fetch.

export const CARDS: string;
export const EQUITY: string;
export const HEDGEEM: string;
export const EXACT: string;
