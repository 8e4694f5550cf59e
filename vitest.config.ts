import { defineConfig } from 'vitest/config';

const PURE = ['tests/{engine,cli}/**/*.test.ts'];
const LONGEST = ['tests/engine/conformance.test.ts'];

export default defineConfig({
  test: {
    maxWorkers: '100%',
    // A guard against hangs on a busy machine, not a measure of speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    projects: [
      // Projects start in the order of their names. Begun late, this file would leave a core idle.
      { extends: true, test: { name: 'conformance', include: LONGEST } },
      // The engine keeps no state, so these files can share one loaded and warmed-up copy of it.
      { extends: true, test: { name: 'engine', include: PURE, exclude: LONGEST, isolate: false } },
      { extends: true, test: { name: 'app', include: ['tests/**/*.test.ts'], exclude: PURE } },
    ],
  },
});
