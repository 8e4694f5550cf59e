import { describe, expect, it } from 'vitest';
import { pickRows, recordingRows } from '../../../src/engine/frankWolfe/recording.ts';
import { estimateNoise, rowErrors, whiten } from '../../../src/engine/frankWolfe/rowErrors.ts';
import { polynomialLibrary } from '../../../src/engine/law/library.ts';
import { evenTimes } from '../../../src/engine/numerics/ode.ts';
import { Random } from '../../../src/engine/numerics/random.ts';
import { mean } from '../../../src/engine/numerics/statistics.ts';
import { informativeRows, systematicRows } from '../../../src/engine/design/recordingRows.ts';

const spaceOf = (variables, degree) => ({
  variables,
  library: polynomialLibrary(variables, { degree, constant: true, trig: false }),
});

describe('the rows of a recording', () => {
  it('are integrated to eighth order', () => {
    const [coarse, fine] = [20, 40].map((steps) => {
      const states = evenTimes(steps + 1, 2 / steps).map(Math.exp);
      const { design, targets } = recordingRows(spaceOf(['x'], 2), { dt: 2 / steps, states });
      expect(targets.at(-1)).toBeCloseTo(Math.exp(2) - 1, 12);
      return Math.abs(design.at(-1) - (Math.exp(4) - 1) / 2);
    });
    expect(fine).toBeLessThan(1e-9);
    expect(Math.log2(coarse / fine)).toBeGreaterThan(7.5);
  });

  it("show each variable's noise", () => {
    const random = new Random(1);
    const states = new Float64Array(8000).map(
      (_, i) => 50 * Math.sin((i >> 1) / 100) + (i % 2 ? 1e-5 : 0.3) * random.normal(),
    );
    const [first, second] = estimateNoise({ dt: 0.01, states }, 2);
    expect(first / 0.3).toBeCloseTo(1, 1);
    expect(second / 1e-5).toBeCloseTo(1, 1);
  });

  it('have independent errors of unit variance once whitened', () => {
    // On x' = y, y' = -x for this long, the noise under the integral is several times a sample's own.
    const space = spaceOf(['x', 'y'], 1);
    const truth = Float64Array.of(0, 0, 1);
    const chosen = [5, 100, 300, 320, 700, 999];
    const errors = Array.from({ length: 400 }, (_, seed) => {
      const random = new Random(seed);
      const states = new Float64Array(2000).map(
        (_, i) => (i % 2 ? Math.cos : Math.sin)(0.1 * (i >> 1)) + (i < 2 ? 0 : 0.01 * random.normal()),
      );
      const recording = { dt: 0.1, states };
      const rows = pickRows(recordingRows(space, recording), 0, chosen);
      const { design, targets } = whiten(rows, chosen, rowErrors(space, recording, [0.01, 0.01], 0, truth));
      return targets.map((target, i) => target - design[3 * i + 2]);
    });
    for (const i of chosen.keys()) {
      for (const j of chosen.keys()) {
        const covariance = mean(errors.map((error) => error[i] * error[j]));
        expect(Math.abs(covariance - Number(i === j))).toBeLessThan(0.25);
      }
    }
  });
});

describe('the samplers of a recording', () => {
  it('systematic starts at the first row, and never repeats one', () => {
    const rows = systematicRows({ interval: 3, systematic: 4, random: 8 }, 12, new Random(1));
    expect(rows.slice(0, 4)).toEqual([1, 4, 7, 10]);
    expect(rows.toSorted((a, b) => a - b)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
  });

  it('systematic shortens an interval that would run off the end', () => {
    expect(systematicRows({ interval: 100, systematic: 3, random: 0 }, 21, new Random(1))).toEqual([
      1, 11, 21,
    ]);
  });

  it('information finds the known optimal design for a parabola: both ends and the middle', () => {
    const design = Float64Array.from(
      Array.from({ length: 102 }, (_, i) => [1, (i - 51) / 50, ((i - 51) / 50) ** 2]).flat(),
    );
    const rows = informativeRows({ count: 102, design, targets: new Float64Array(102) }, 3, 1e4);
    expect(rows.toSorted((a, b) => a - b)).toEqual([1, 51, 101]);
  });
});
