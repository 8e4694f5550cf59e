import { LIB } from './cli.ts';

/** The published API, from the built library. */
export const engine: typeof import('../src/engine/index.ts') = await import(
  new URL('engine/index.js', LIB).href
);
