import { defineConfig } from 'vitest/config';

// Timeouts only catch hangs: speed is measured in bench/, never in a test.
const project = (name, include, exclude = []) => ({
  test: { name, include, exclude, testTimeout: 300_000, hookTimeout: 300_000 },
});

export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      project('unit', ['test/**/*.test.js'], ['test/external/**', 'test/cluster/**']),
      project('external', ['test/external/**/*.test.js']),
      project('cluster', ['test/cluster/**/*.test.js']),
    ],
  },
});
