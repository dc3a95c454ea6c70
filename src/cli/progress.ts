import { statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import type { Options } from 'cli-progress';
import { printable } from '../core/text.js';
import { BYTES_READ } from '../files/bytes.js';
import type { Progress } from '../runner/runner.js';

const BAR_WIDTH = 20;
const CLEAR_LINE = '\r\x1b[K';
const REDRAW_MS = 250;
/** The rate is taken over about this long, so that it follows workers joining and leaving. */
const RATE_SPAN_MS = 20_000;

function shortCount(count: number): string {
  return count.toLocaleString('en-US', { notation: 'compact', maximumSignificantDigits: 3 });
}

function shortDuration(seconds: number): string {
  const whole = Math.ceil(seconds);
  const [minutes, hours, days] = [60, 3600, 86_400].map((unit) => Math.floor(whole / unit));
  if (days > 0) return `${days}d ${hours % 24}h`;
  if (hours > 0) return `${hours}h ${minutes % 60}m`;
  return minutes > 0 ? `${minutes}m ${whole % 60}s` : `${whole}s`;
}

function paceText(roundsLeft: number, rate: number): string {
  return rate > 0 ? `, ${shortCount(rate)} rounds/s, ${shortDuration(roundsLeft / rate)} left` : '';
}

/** A bar on stderr that clears itself: `Simulating █████░░░░░ 50% of 2M, 1.2M rounds/s, 1s left`. */
export function showProgressBar(activity: string, roundsDone: number, rounds: number): Progress {
  const { SingleBar, Format, Presets }: typeof import('cli-progress') = createRequire(
    import.meta.url,
  )('cli-progress');
  const samples = [{ time: performance.now(), done: roundsDone }];
  const options = {
    format: `{activity} {bar} {percentage}% of ${shortCount(rounds)}{pace}`,
    barsize: BAR_WIDTH,
    // The bar is rounded down, so that it is full only when the run is over.
    formatBar: (share: number, options: Options) =>
      Format.BarFormat(Math.floor(share * BAR_WIDTH) / BAR_WIDTH, options),
    forceRedraw: true,
    clearOnComplete: true,
    // Cuts a long line short, and so leaves the terminal's own settings alone.
    linewrap: true,
  };
  const bar = new SingleBar(options, Presets.shades_classic);
  bar.start(rounds, roundsDone, { activity: printable(activity), pace: '' });
  return {
    update(done: number): void {
      const time = performance.now();
      samples.push({ time, done });
      while (time - samples[1].time > RATE_SPAN_MS) samples.shift();
      const rate = ((done - samples[0].done) / (time - samples[0].time)) * 1000;
      bar.update(done, { pace: paceText(rounds - done, rate) });
    },
    stop(): void {
      // Stopping returns to the saved cursor, and a message may have moved the bar since.
      process.stderr.write('\x1b7');
      bar.stop();
    },
  };
}

function readingText(path: string, bytes: number): string {
  const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  // A pipe has no size.
  const share = size >= bytes ? `${Math.floor((100 * bytes) / size)}% of ` : '';
  const megabytes = (Math.max(size, bytes) / 1e6).toFixed(1);
  return `Reading ${share}${megabytes} MB: ${printable(basename(path))}`;
}

/**
 * On a terminal, shows how far `work` is through each file that it reads, on a line that clears
 * itself: `Reading 45% of 120.3 MB: bets.csv`. Reading blocks timers, so each chunk draws the line.
 */
export async function withReadingProgress<Result>(work: () => Promise<Result>): Promise<Result> {
  const { stderr } = process;
  if (!stderr.isTTY) return work();
  let drawn = performance.now();
  const draw = (message: unknown): void => {
    if (performance.now() - drawn < REDRAW_MS) return;
    drawn = performance.now();
    const { path, bytes } = message as { path: string; bytes: number };
    stderr.write(CLEAR_LINE + readingText(path, bytes).slice(0, (stderr.columns || 80) - 1));
  };
  BYTES_READ.subscribe(draw);
  try {
    return await work();
  } finally {
    BYTES_READ.unsubscribe(draw);
    stderr.write(CLEAR_LINE);
  }
}

/** A line on stderr. It takes the place of a progress bar, which then draws itself below. */
export function notify(message: string): void {
  process.stderr.write(`${process.stderr.isTTY ? CLEAR_LINE : ''}${message}\n`);
}
