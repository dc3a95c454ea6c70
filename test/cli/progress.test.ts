import { afterEach, describe, expect, it, vi } from 'vitest';
import { showProgressBar } from '../../dist/cli/progress.js';

/** The line that the bar shows on a terminal, once `done` rounds have taken `seconds`. */
function lineAfter(activity, done, rounds, seconds) {
  vi.useFakeTimers();
  const written = [];
  const terminal = { isTTY: true, columns: 80, write: (text) => written.push(text) };
  vi.spyOn(process, 'stderr', 'get').mockReturnValue(terminal);
  const bar = showProgressBar(activity, 0, rounds);
  vi.setSystemTime(Date.now() + 1000);
  vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 1000 * seconds);
  bar.update(done);
  bar.stop();
  return written.findLast((text) => text.includes('% of'));
}

afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

describe('the progress bar', () => {
  it.each([
    [0, 2e6, 1, '░░░░░░░░░░░░░░░░░░░░ 0% of 2M'],
    [1e6, 2e6, 0.8, '██████████░░░░░░░░░░ 50% of 2M, 1.25M rounds/s, 1s left'],
    [1e8, 1e9, 10_000, '██░░░░░░░░░░░░░░░░░░ 10% of 1B, 10K rounds/s, 1d 1h left'],
    [999_000, 1e6, 124_875, '███████████████████░ 99% of 1M, 8 rounds/s, 2m 5s left'],
  ])('shows %d of %d rounds after %d seconds', (done, rounds, seconds, line) => {
    expect(lineAfter('Simulating', done, rounds, seconds)).toBe(`Simulating ${line}`);
  });

  it("shows a scenario's name as text", () => {
    expect(lineAfter('{bar}\x1b', 0, 10, 1)).toMatch(/^\{bar\}\\u001b ░/);
  });
});
