import fc from 'fast-check';
import { expect, it } from 'vitest';
import { mainRun } from '../../src/state/runs.ts';

it('how far a run goes depends on its link alone, not on what was computed before', () => {
  const main = { id: 'main', settings: {} };
  const verdicts = fc.array(fc.boolean(), { minLength: 1, maxLength: 8 });
  const property = fc.property(verdicts, fc.constantFrom(1, 2, 5, Infinity), (settled, atLeast) => {
    const first = settled.indexOf(true) + 1;
    const end = first >= atLeast ? first : settled.length;
    for (let known = 1; known <= settled.length; known++) {
      const rounds = settled.slice(0, known).map((each) => ({ settled: each }));
      const lanes = { main: { lane: main, rounds, spent: known === settled.length } };
      const { result, complete } = mainRun({ lanes }, { main, atLeast, byHand: false });
      expect([result.rounds.length, complete]).toEqual([Math.min(known, end), known >= end]);
    }
  });
  fc.assert(property, { seed: 1 });
});
