import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { l1Norm } from '../../../src/engine/numerics/frankWolfe/ball.ts';
import { CorrectiveSolver } from '../../../src/engine/numerics/frankWolfe/corrective.ts';
import { plainFrankWolfe } from '../../../src/engine/frankWolfe/plain.ts';
import { inUserUnits, scaleProblem } from '../../../src/engine/frankWolfe/scaling.ts';
import { sweepAlpha } from '../../../src/engine/frankWolfe/sweep.ts';
import { traceSolver } from '../../../src/engine/frankWolfe/trace.ts';
import { Random } from '../../../src/engine/numerics/random.ts';
import { dot } from '../../../src/engine/numerics/statistics.ts';

/** Correlated columns, and sometimes fewer rows than terms. */
function randomProblem(seed, count, size) {
  const random = new Random(seed);
  const shared = Float64Array.from({ length: count }, () => random.normal());
  const design = new Float64Array(count * size).map((_, i) => random.normal() + shared[Math.floor(i / size)]);
  return scaleProblem({ count, design, targets: shared.map((value) => value + random.normal()) });
}

const row = ({ rows, size }, i) => rows.design.subarray(i * size, (i + 1) * size);
const residuals = (problem, c) => problem.rows.targets.map((target, i) => dot(row(problem, i), c) - target);
const objective = (problem, c) => dot(residuals(problem, c), residuals(problem, c)) / 2;

function gradientAt(problem, c) {
  const misses = residuals(problem, c);
  return c.map((_, j) => misses.reduce((total, miss, i) => total + miss * row(problem, i)[j], 0));
}

function projectOntoBall(values, alpha) {
  if (l1Norm(values) <= alpha) return values;
  const sizes = values.map(Math.abs).sort().reverse();
  const shift = Math.max(...sizes.map((_, k) => (l1Norm(sizes.subarray(0, k + 1)) - alpha) / (k + 1)));
  return values.map((value) => Math.sign(value) * Math.max(0, Math.abs(value) - shift));
}

/** An independent solver: accelerated projected gradient, on the rows themselves. */
function projectedGradient(problem, alpha) {
  let [current, previous] = [new Float64Array(problem.size), new Float64Array(problem.size)];
  for (let k = 0; k < 1500; k++) {
    const ahead = current.map((value, j) => value + (k / (k + 3)) * (value - previous[j]));
    const gradient = gradientAt(problem, ahead);
    previous = current;
    current = projectOntoBall(
      ahead.map((value, j) => value - gradient[j] / problem.size),
      alpha,
    );
  }
  return current;
}

function forRandomProblems(numRuns, check) {
  const cases = [
    fc.nat(),
    fc.integer({ min: 3, max: 16 }),
    fc.integer({ min: 1, max: 8 }),
    fc.integer({ min: 1, max: 50 }),
  ] as const;
  fc.assert(
    fc.property(...cases, (seed, count, size, tenths) =>
      check(randomProblem(seed, count, size), tenths / 10),
    ),
    { seed: 5, numRuns },
  );
}

const corrective = (problem, alpha) => new CorrectiveSolver(problem.size).load(problem).solve(alpha);

describe('Frank–Wolfe', () => {
  it('ends where the optimality conditions hold', () => {
    forRandomProblems(300, (problem, alpha) => {
      const solution = corrective(problem, alpha);
      const gradient = gradientAt(problem, solution);
      const multiplier = Math.max(...gradient.map(Math.abs));
      expect(multiplier * (alpha - l1Norm(solution))).toBeCloseTo(0, 8);
      solution.forEach(
        (value, j) => value && expect(gradient[j]).toBeCloseTo(-Math.sign(value) * multiplier, 8),
      );
    });
  });

  it('agrees with projected gradient descent', () => {
    forRandomProblems(25, (problem, alpha) => {
      const least = objective(problem, projectedGradient(problem, alpha));
      expect(objective(problem, corrective(problem, alpha))).toBeCloseTo(least, 5);
      expect(objective(problem, plainFrankWolfe(problem, alpha, 50_000))).toBeCloseTo(least, 3);
    });
  });

  it.each(['plain', 'corrective'] as const)(
    '%s: every step is feasible, descends, and is within its gap',
    (variant) => {
      forRandomProblems(30, (problem, alpha) => {
        const least = objective(problem, projectedGradient(problem, alpha));
        let before = Infinity;
        const watch = (_, coefficients, gap) => {
          const now = objective(problem, coefficients);
          expect(l1Norm(coefficients)).toBeLessThanOrEqual(alpha * (1 + 1e-12));
          expect(now).toBeLessThanOrEqual(before + 1e-12);
          expect(now - least).toBeLessThanOrEqual(gap + 1e-10);
          before = now;
        };
        if (variant === 'plain') plainFrankWolfe(problem, alpha, 100, watch);
        else new CorrectiveSolver(problem.size).load(problem).solve(alpha, watch);
      });
    },
  );

  it('searches each line exactly, so that one step solves a problem of one term', () => {
    const problem = scaleProblem({
      count: 2,
      design: Float64Array.of(3, 4),
      targets: Float64Array.of(-6, -8),
    });
    expect(inUserUnits(problem, plainFrankWolfe(problem, 10, 1))[0]).toBeCloseTo(-2, 12);
    expect(plainFrankWolfe(problem, 0.5, 1)[0]).toBe(-0.5);
  });

  it('sweeps to the same optimum as a fresh solve at each radius', () => {
    const problem = randomProblem(1, 20, 8);
    const path = sweepAlpha(problem);
    expect(path.map(({ alpha }) => alpha)).toEqual(path.map(({ alpha }) => alpha).sort((a, b) => a - b));
    for (const { alpha, scaled } of path) {
      corrective(problem, alpha).forEach((value, j) => expect(scaled[j]).toBeCloseTo(value, 8));
    }
    for (const slope of gradientAt(problem, path.at(-1).scaled)) expect(slope).toBeCloseTo(0, 9);
  });

  it.each([
    ['column', [0, 1, 0, 2], [1, 2], [0, 1]],
    ['target', [1, 2, 3, 4], [0, 0], [0, 0]],
    ['design', [0, 0, 0, 0], [1, 2], [0, 0]],
  ])('copes with an all-zero %s', (_, design, targets, expected) => {
    const problem = scaleProblem({
      count: 2,
      design: Float64Array.from(design),
      targets: Float64Array.from(targets),
    });
    for (const scaled of [plainFrankWolfe(problem, 5, 100), sweepAlpha(problem).at(-1).scaled]) {
      inUserUnits(problem, scaled).forEach((value, j) => expect(value).toBeCloseTo(expected[j], 9));
    }
  });

  it('traces a long run in few frames that end on its solution', () => {
    const problem = randomProblem(3, 20, 8);
    const frames = traceSolver(problem, 'plain', 2, 20_000);
    expect(frames.length).toBeLessThan(120);
    expect(frames.slice(0, 3).map(({ step }) => step)).toEqual([0, 1, 2]);
    expect(frames.at(-1).coefficients).toEqual(Array.from(plainFrankWolfe(problem, 2, 20_000)));
  });
});
