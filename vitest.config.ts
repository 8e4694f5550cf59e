import { defineConfig } from 'vitest/config';

const PURE = ['tests/{engine,cli}/**/*.test.ts'];

export default defineConfig({
  test: {
    maxWorkers: '100%',
    // A guard against hangs on a busy machine, not a measure of speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    projects: [
      // The engine keeps no state, so these files can share one loaded and warmed-up copy of it.
      { extends: true, test: { name: 'engine', include: PURE, isolate: false } },
      { extends: true, test: { name: 'app', include: ['tests/**/*.test.ts'], exclude: PURE } },
    ],
  },
});
