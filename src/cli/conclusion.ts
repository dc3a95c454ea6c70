// How a command ends. Its result goes to stdout, and everything else to stderr.

import { type Blocks, type Text, withLastLine } from '../render/blocks.js';
import { jsonPieces } from '../render/json.js';
import { terminalText, warningText } from '../render/terminal.js';
import { verdictOf } from '../stats/checks.js';
import type { CiFlags, Judgeable } from './ci-files.js';
import { EXIT } from './exit-codes.js';

interface Printed {
  /** What `--json` prints. */
  result: unknown;
  /** For the terminal and for Markdown. */
  view(): Blocks;
  /** Goes straight under the view, and is never wrapped: it says where the files are. */
  lastLine?: string;
  warnings?: readonly Text[];
}

export type Conclusion = Printed & (Judgeable | { checks?: undefined });

export function warn(message: Text): void {
  process.stderr.write(`${warningText(message)}\n`);
}

/** Waits for each piece to be taken, or a slow reader would leave them all in memory. */
export async function print(pieces: Iterable<string>): Promise<void> {
  for (const piece of pieces) {
    if (await new Promise((done) => process.stdout.write(piece, done))) return;
  }
}

/** Writes what CI asked for, prints, and sets the exit code. */
export async function conclude(
  flags: CiFlags & { json?: boolean },
  conclusion: Conclusion,
): Promise<void> {
  const { result, lastLine = '', warnings = [] } = conclusion;
  const view = (): Blocks => withLastLine(conclusion.view(), lastLine);
  if ('title' in conclusion && (flags.junit || flags.markdown)) {
    await (await import('./ci-files.js')).writeCiFiles(flags, { ...conclusion, view });
  }
  if (flags.json) await print(jsonPieces(result));
  else process.stdout.write(`${terminalText(view())}\n`);
  for (const warning of warnings) warn(warning);
  if (conclusion.checks) process.exitCode = EXIT[verdictOf(conclusion.checks)];
}
