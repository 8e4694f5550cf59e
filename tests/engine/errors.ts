import { expect } from 'vitest';

/** For `toThrow`: an error with this code, whose message holds this text or matches this pattern. */
export const mistake = (code: string, message: string | RegExp = '') =>
  expect.objectContaining({
    code,
    message: typeof message === 'string' ? expect.stringContaining(message) : expect.stringMatching(message),
  });
