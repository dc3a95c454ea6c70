// Runs an adapter in a process of its own: a line out for each case, and a line back.

import { type ChildProcess, spawn } from 'node:child_process';
import type { Duplex, Readable, Writable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { InputError } from '../../core/errors.js';
import { counted } from '../../core/format.js';
import { unlessAborted, withCleanup, withStopSignal } from '../../core/signals.js';
import { shortened } from '../../core/text.js';
import { MEGABYTE } from '../../files/bytes.js';
import { OWN_GROUP, ProcessTree } from './process-tree.js';
import { type EngineCase, GaveUp, type Play } from './protocol.js';

/** The path of an ES module that exports `play`, or a shell command. */
export type Adapter = string | { exec: string };

export interface AdapterOptions {
  /** Seconds for one answer. The first includes the adapter's start. */
  timeout: number;
  /** Gets what the adapter prints, apart from its answers. */
  onOutput?: (text: string, caseId: number) => void;
}

const MODULE_HOST = fileURLToPath(new URL('module-host.js', import.meta.url));
const LONGEST_ANSWER = 8 * MEGABYTE;
const OUTPUT_KEPT = 1500;
/** How long an adapter may take to end by itself after the last case. */
const GRACE_MS = 1000;
/** A child of the adapter may hold its pipes open, so their closing is not waited for. */
const DRAIN_MS = 200;
const FLUSH_HINT = '. A program must end each answer with a line break, and flush it';
const MORE_THAN_ANSWERS = 'wrote more than one line for a case';

export async function withAdapter<T>(
  adapter: Adapter,
  options: AdapterOptions,
  work: (play: Play) => Promise<T>,
): Promise<T> {
  let running = new RunningAdapter(adapter, options);
  const play = (testCase: EngineCase): Promise<unknown> => {
    if (running.hasGivenUp) {
      running.kill();
      running = new RunningAdapter(adapter, options);
    }
    return running.play(testCase);
  };
  const run = async (signal: AbortSignal): Promise<T> => {
    const result = await work((testCase) => unlessAborted(play(testCase), signal));
    await running.finish();
    signal.throwIfAborted();
    return result;
  };
  return withCleanup(
    () => running.kill(),
    () => withStopSignal(run),
  );
}

class RunningAdapter {
  /** It may then have ended, or be in any state, so the next case needs a new one. */
  hasGivenUp = false;
  private readonly child: ChildProcess;
  private readonly tree?: ProcessTree;
  private readonly cases: Writable;
  private caseId = 0;
  private unread = '';
  private output = '';
  /** How it ended, once it has. */
  private ending?: string;
  private onChange = (): void => {};

  constructor(
    adapter: Adapter,
    private readonly options: AdapterOptions,
  ) {
    const isModule = typeof adapter === 'string';
    const child = isModule
      ? spawn(process.execPath, [MODULE_HOST, adapter], {
          ...OWN_GROUP,
          stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
        })
      : spawn(adapter.exec, { ...OWN_GROUP, shell: true });
    this.child = child;
    if (child.pid) this.tree = new ProcessTree(child.pid);
    const [stdin, stdout, stderr, channel] = child.stdio as unknown as Duplex[];
    // A broken pipe means that it has ended, which is reported with its exit code.
    this.cases = (isModule ? channel : stdin).on('error', () => {});

    const listen = (stream: Readable, take: (text: string) => void) =>
      stream.setEncoding('utf8').on('data', take);
    listen(isModule ? channel : stdout, (text) => {
      if (this.unread.length <= LONGEST_ANSWER) this.unread = (this.unread + text).trimStart();
      this.onChange();
    });
    for (const stream of isModule ? [stdout, stderr] : [stderr]) {
      listen(stream, (text) => {
        this.output = (this.output + text).slice(-OUTPUT_KEPT);
        options.onOutput?.(text, this.caseId);
      });
    }
    const ended = (ending: string): void => {
      this.ending = ending;
      this.onChange();
    };
    const exited = (code: number | null, signal: string | null): void =>
      ended(signal ? `was ended by ${signal}` : `exited with code ${code}`);
    child.on('error', (error) => ended(`could not start (${error.message})`)).on('close', exited);
    child.on('exit', (code, signal) => setTimeout(exited, DRAIN_MS, code, signal).unref());
  }

  async play(testCase: EngineCase): Promise<unknown> {
    this.caseId = testCase.id;
    this.cases.write(`${JSON.stringify(testCase)}\n`);
    const { timeout } = this.options;
    const isTooLong = (): boolean => this.unread.length > LONGEST_ANSWER;
    await this.until(timeout * 1000, () => this.unread.includes('\n') || isTooLong());

    const end = this.unread.indexOf('\n');
    if (end < 0) {
      if (isTooLong()) this.fail('answered without end: over 8 MB, and no line break', this.unread);
      if (this.ending) this.giveUp(`${this.ending} before it answered`, this.unread);
      this.fail(
        `gave no answer in ${counted(timeout, 'second')}. If it is only slow, raise --timeout${this.cases === this.child.stdin ? FLUSH_HINT : ''}`,
        this.unread,
      );
    }
    const line = this.unread.slice(0, end);
    this.unread = this.unread.slice(end).trimStart();
    const answer = this.parse(line);
    if (this.unread) this.fail(MORE_THAN_ANSWERS, this.unread);
    return answer;
  }

  /** Lets it end by itself. An answer left over shows that earlier ones went to the wrong cases. */
  async finish(): Promise<void> {
    this.tree?.survey();
    this.cases.end();
    await this.until(GRACE_MS, () => false);
    if (this.unread.startsWith('{')) this.fail(MORE_THAN_ANSWERS, this.unread);
  }

  kill(): void {
    this.tree?.kill();
    for (const stream of this.child.stdio) stream?.destroy();
  }

  private parse(line: string): unknown {
    let answer: { error?: unknown; accepted?: unknown } | null;
    try {
      answer = JSON.parse(line);
    } catch {
      this.fail(
        'wrote a line that is not JSON. Stdout is for outcomes, one a line: log to stderr',
        line,
      );
    }
    if (typeof answer?.error !== 'string' || answer.accepted) return answer;
    return this.giveUp(`failed: ${shortened(answer.error, OUTPUT_KEPT).replace(/\.$/, '')}`);
  }

  /** Waits until `isReady`, the adapter's end or the time is up. */
  private until(milliseconds: number, isReady: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, milliseconds);
      this.onChange = () => {
        if (!this.ending && !isReady()) return;
        clearTimeout(timer);
        resolve();
      };
      this.onChange();
    });
  }

  private giveUp(what: string, answer = ''): never {
    this.hasGivenUp = true;
    return this.fail(what, answer);
  }

  private fail(what: string, answer = ''): never {
    const lines = [
      `the adapter ${what}.`,
      answer && `It wrote: ${shortened(answer.slice(0, 400).trim(), 200)}`,
      this.output && `Its last output:\n${this.output.trimEnd()}`,
    ];
    throw new (this.hasGivenUp ? GaveUp : InputError)(lines.filter(Boolean).join('\n'));
  }
}
