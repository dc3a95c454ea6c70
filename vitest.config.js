import { defineConfig } from 'vitest/config';

const PLANTED = 'test/**/planted-faults.test.ts';
// These rerun whole certificates, or test thousands of rounds or decks for each case.
const SLOW = [
  'test/certificate/{earlier-formats,evidence,submission,verify}.test.ts',
  'test/audit/{conform/attribution,conform/extremes,shuffle/battery,mangled-files}.test.ts',
  'test/audit/{every-row,bet-log/read-ahead}.test.ts',
  'test/hedgeem/design/design.test.ts',
];

// Node loads dist/ itself, as it does for users. Vitest's own loader makes hot loops several times
// slower, so it is kept for the tests that replace a module's exports.
const project = (
  name,
  include,
  { exclude = [], external = [/\/dist\//], isolate = true } = {},
) => ({
  test: {
    name,
    include: [include].flat(),
    exclude,
    isolate,
    server: { deps: { external } },
    // Timeouts only catch hangs: speed is measured in bench/, never in a test.
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});

export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      project('unit', 'test/**/*.test.ts', {
        exclude: [PLANTED, ...SLOW, 'test/cli/**', 'test/external/**', 'test/cluster/**'],
        // These replace no exports, so files can share a process and its warmed-up code.
        isolate: false,
      }),
      project('planted', PLANTED, { external: [] }),
      project('slow', SLOW, { isolate: false }),
      project('cli', 'test/cli/**/*.test.ts', { isolate: false }),
      project('external', 'test/external/**/*.test.ts'),
      project('cluster', 'test/cluster/**/*.test.ts'),
    ],
  },
});
