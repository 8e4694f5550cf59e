import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    // A guard against hangs on a busy machine, not a measure of speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
