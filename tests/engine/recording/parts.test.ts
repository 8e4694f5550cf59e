// The solvers and rows that E-SINDy can swap in.
import { describe, expect, it } from 'vitest';
import { NormalEquations } from '../../../src/engine/numerics/gram.ts';
import { ROW_BUILDERS } from '../../../src/engine/eSindy/rows/index.ts';
import { SOLVERS } from '../../../src/engine/eSindy/solvers/index.ts';
import { run } from '../../../src/engine/index.ts';
import { polynomialLibrary } from '../../../src/engine/law/library.ts';
import { evenTimes } from '../../../src/engine/numerics/ode.ts';
import { Random } from '../../../src/engine/numerics/random.ts';
import { dot, rms } from '../../../src/engine/numerics/statistics.ts';
import { ROW_CHOICES, SOLVER_CHOICES } from '../../../src/engine/settings/choices.ts';

function solve(solver, rows: number[][], targets: number[], threshold) {
  const size = rows[0].length;
  const normal = new NormalEquations(size, 1).load({
    count: rows.length,
    design: Float64Array.from(rows.flat()),
    targets: Float64Array.from(targets),
  });
  const out = new Float64Array(size).fill(NaN);
  SOLVERS[solver](size)(normal.problems[0], threshold, out);
  return Array.from(out);
}

const close = (values) => values.map((value) => expect.closeTo(value, 6));

it('offers every solver and row form', () => {
  expect(Object.keys(SOLVER_CHOICES)).toEqual(Object.keys(SOLVERS));
  expect(Object.keys(ROW_CHOICES)).toEqual(Object.keys(ROW_BUILDERS));
});

describe.each(Object.keys(SOLVERS))('solver %s', (solver) => {
  it('recovers a sparse model without shrinking it', () => {
    const random = new Random(1);
    const truth = [0, 3, 0, 0, -2, 0, 1.5, 0];
    const rows = Array.from({ length: 30 }, () => truth.map(() => random.normal()));
    expect(
      solve(
        solver,
        rows,
        rows.map((row) => dot(row, truth)),
        0.5,
      ),
    ).toEqual(close(truth));
  });

  it('copes with zero columns, repeated columns and a zero target', () => {
    const rows = [1, 2, 3].map((value) => [0, value, value]);
    const [zero, a, b] = solve(solver, rows, [2, 4, 6], 0.1);
    expect([zero, a + b]).toEqual(close([0, 2]));
    expect(solve(solver, rows, [0, 0, 0], 0.1)).toEqual(close([0, 0, 0]));
  });

  it('finds the Burgers equation', () => {
    expect(
      run({ method: 'e-sindy', system: 'burgers', solver, noise: 0.01 }, { toBudget: true }).rounds.at(-1)
        .score.exact,
    ).toBe(true);
  });
});

describe('the solvers differ', () => {
  // Two columns are nearly the same, and least squares uses their difference to fit the noise.
  const rows = [
    [1, 0, 0],
    [0, 1, 1],
    [0, 0, 0.001],
  ];
  const targets = [2, 0, 0.005];

  it('STLSQ keeps a pair of terms that cancel, and the ridge of STRidge removes them', () => {
    expect(solve('stlsq', rows, targets, 0.5)).toEqual(close([2, -5, 5]));
    expect(solve('stridge', rows, targets, 0.5)).toEqual(close([2, 0, 0]));
  });

  it('SR3 takes back a term that its first pass dropped', () => {
    // Least squares gives 0.1 and 0.4, but the first column alone explains nearly everything.
    const overlapping = [
      [1, 10],
      [0, 0.1],
    ];
    expect(solve('stlsq', overlapping, [4.1, 0.04], 0.5)).toEqual([0, 0]);
    expect(solve('sr3', overlapping, [4.1, 0.04], 0.5)).toEqual(close([4.1, 0]));
  });

  it('on the same noisy trajectories', () => {
    const results = Object.keys(SOLVERS).map((solver) =>
      JSON.stringify(run({ method: 'e-sindy', solver, budget: 30 }).rounds.at(-1).inclusion),
    );
    expect(new Set(results).size).toBe(4);
  });
});

describe.each(['integral', 'weak'])('%s rows', (form) => {
  const space = {
    variables: ['x'],
    library: polynomialLibrary(['x'], { degree: 2, constant: false, trig: false }),
  };
  const logistic = (time) => 1 / (1 + 4 * Math.exp(-time));

  /** How far the rows are from x' = x − x², as a share of their targets. */
  function miss(rows, times, noise = () => 0) {
    const { design, targets } = ROW_BUILDERS[rows](space, {
      times,
      states: times.map((time) => logistic(time) + noise()),
    });
    return rms(targets.map((target, i) => target - design[2 * i] + design[2 * i + 1])) / rms(targets);
  }

  it('are of fourth order', () => {
    const [coarse, fine] = [0.2, 0.1].map((dt) => miss(form, evenTimes(Math.round(2 / dt) + 1, dt)));
    expect(Math.log2(coarse / fine)).toBeGreaterThan(3.5);
  });

  it('hold on three points, and on uneven times', () => {
    expect(miss(form, evenTimes(3, 0.1))).toBeLessThan(1e-3);
    expect(miss(form, Float64Array.of(0, 0.1, 0.35, 0.4, 0.7, 0.8, 1.1))).toBeLessThan(1e-3);
  });

  it('feel noise less than finite differences do', () => {
    const [own, derivative] = [form, 'derivative'].map((rows) => {
      const random = new Random(1);
      return rms(
        Array.from({ length: 50 }, () => miss(rows, evenTimes(10, 0.1), () => 0.002 * random.normal())),
      );
    });
    expect(own).toBeLessThan(derivative / 2);
  });

  it('find Lorenz, with a short last trajectory', () => {
    const { rounds } = run({ method: 'e-sindy', rows: form, noise: 0.005, budget: 63 }, { toBudget: true });
    expect(rounds.at(-1)).toMatchObject({ points: 63, score: { exact: true } });
  });
});
