// The files of --junit and --markdown. This is loaded only when one of them is asked for.

import fs from 'node:fs';
import { parseArgs } from 'node:util';
import * as guard from '../files/guard.js';
import { appendFile, removeFile, writeFile } from '../files/write.js';
import type { Blocks } from '../render/blocks.js';
import { junitReport, type TestCase } from '../render/junit.js';
import { SUMMARY_BYTES, summaryText } from '../render/summary.js';
import { warningText } from '../render/terminal.js';
import { checksTable } from '../render/verdicts.js';
import { type Check, type Part, verdictOf } from '../stats/checks.js';
import { claimFile, isSpare } from './outputs.js';

export interface CiFlags {
  junit?: string;
  markdown?: string;
}

export interface Judgeable {
  /** Names the JUnit suite and heads the Markdown, such as `table check odds.json`. */
  title: string;
  /** The verdict and the exit code follow from these. Null if nothing is claimed. */
  checks: readonly Check[] | null;
  /** The cells or stages that were each judged. JUnit lists these in place of `checks`. */
  parts?(): readonly Part[];
  view(): Blocks;
  /** Facts of the run for JUnit, such as how many rows it read. */
  properties?: Record<string, string | number>;
}

const STANDARD_INPUT = 0;
/** A summary may have any other name: GitHub's has no extension. */
const DATA_FILE = /\.([ct]sv|(nd)?jsonl?|xlsx|gz|phhs?|ya?ml|xml|html|pdf|pem|[cm]?[jt]s)$/i;

/** The start of a plain file, or nothing for anything else. */
function openingOf(path: string): string {
  try {
    if (!fs.statSync(path).isFile()) return '';
    const [file, bytes] = [fs.openSync(path, 'r'), Buffer.alloc(1024)];
    const length = fs.readSync(file, bytes);
    fs.closeSync(file);
    return bytes.toString('utf8', 0, length);
  } catch {
    return '';
  }
}

const isJunit = (opening: string): boolean => /^\s*(<\?xml.*?\?>\s*)?<testsuites?\b/.test(opening);

/**
 * Refuses to overwrite anything but a JUnit report. In `replay --junit *.phh`, the first hand
 * history becomes the flag's value, and so is not guarded as an input.
 */
async function claimJunit(path: string): Promise<void> {
  await claimFile(path, '--junit');
  const opening = openingOf(path);
  if (opening === '' || isJunit(opening)) return;
  guard.refuseOutput({ path, flag: '--junit' }, 'exists, and is not a JUnit report');
}

async function claimMarkdown(path: string): Promise<void> {
  await claimFile(path, '--markdown');
  if (!DATA_FILE.test(path) || openingOf(path) === '') return;
  guard.refuseOutput({ path, flag: '--markdown' }, 'exists, and is not Markdown');
}

export async function claimCiFiles({ junit, markdown }: CiFlags): Promise<void> {
  if (junit !== undefined) await claimJunit(junit);
  if (markdown !== undefined) await claimMarkdown(markdown);
}

/**
 * A CI server shows whatever JUnit file it finds, so an earlier one goes first of all, even before
 * the command line is checked. It stays only if the command may be meant to read it.
 */
export function removeEarlierJunit(args: readonly string[]): void {
  const { values, positionals } = parseArgs({
    args: [...args],
    options: { junit: { type: 'string' }, help: { type: 'boolean', short: 'h' } },
    strict: false,
  });
  const { junit, help, ...others } = values;
  if (typeof junit !== 'string' || help || !isJunit(openingOf(junit))) return;
  const named = [...positionals, ...Object.values(others).map(String), STANDARD_INPUT];
  if (!named.some((file) => guard.isSameFile(junit, file)) && isSpare(junit)) removeFile(junit);
}

function caseOfCheck(check: Check): TestCase {
  const verdict = check.status === 'skipped' ? 'SKIPPED' : verdictOf([check]);
  return { name: check.name, verdict, reasons: check.details };
}

function caseOfPart({ name, checks }: Part): TestCase {
  const against = checks.filter(({ status }) => status === 'failed' || status === 'unchecked');
  return { name, verdict: verdictOf(checks), reasons: against.flatMap(({ details }) => details) };
}

export async function writeCiFiles(flags: CiFlags, conclusion: Judgeable): Promise<void> {
  const { junit, markdown } = flags;
  const { title, checks, parts, view, properties } = conclusion;
  // Checked first, so that no JUnit file is written if the Markdown path turns out to be an input.
  if (markdown) guard.checkOutput(markdown);
  if (junit) {
    const cases = parts ? parts().map(caseOfPart) : (checks ?? []).map(caseOfCheck);
    await writeFile(junit, junitReport(title, cases, properties));
  }
  if (!markdown) return;
  const body = [view(), checksTable(checks ?? [])];
  await appendSummary(markdown, checks ? `${verdictOf(checks)}: ${title}` : title, body);
}

async function appendSummary(path: string, heading: string, body: Blocks): Promise<void> {
  const held = fs.statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  // The blank line ends any table or paragraph that the file ends with.
  const [before, after] = [held > 0 ? '\n' : '', '\n'];
  const text = summaryText(heading, body, SUMMARY_BYTES - 1 - held - (before + after).length);
  if (text !== undefined) return appendFile(path, before + text + after);
  const full = `${path} is at GitHub's limit of 1 MiB for a summary, so this result was not added.`;
  process.stderr.write(`${warningText(full)}\n`);
}
