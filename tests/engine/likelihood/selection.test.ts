import fc from 'fast-check';
import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { polynomialLibrary, termNames } from '../../../src/engine/law/library.ts';
import { fieldLikelihood } from '../../../src/engine/learner/readings.ts';
import { SetFit } from '../../../src/engine/likelihood/quadratic/setFit.ts';
import { searchTerms, supportOf } from '../../../src/engine/likelihood/quadratic/subsets.ts';
import { studentQuantile } from '../../../src/engine/numerics/quantiles.ts';
import { Random } from '../../../src/engine/numerics/random.ts';
import { termCosts } from '../../../src/engine/prior/costs.ts';

const SIZE = 8;
const ROWS = 20;

/** Correlated columns, three true terms and unit noise, centred away from the answer. */
function problem(seed: number) {
  const random = new Random(seed);
  const design = new Matrix(
    Array.from({ length: ROWS }, () => {
      const common = random.normal();
      return Array.from({ length: SIZE }, () => common + random.normal());
    }),
  );
  const truth = Matrix.zeros(SIZE, 1);
  for (const j of random.distinct(3, SIZE)) truth.set(j, 0, 2 * random.normal());
  const targets = design.mmul(truth).add(Matrix.rand(ROWS, 1, { random: () => random.normal() }));
  const centre = Float64Array.from({ length: SIZE }, (_, j) => (j % 2) * random.normal());
  const residuals = Matrix.sub(targets, design.mmul(Matrix.columnVector([...centre])));
  const model = {
    size: SIZE,
    information: Float64Array.from(design.transpose().mmul(design).to1DArray()),
    gradient: Float64Array.from(design.transpose().mmul(residuals).to1DArray()),
    misfit: residuals.dot(residuals),
    centre,
  };
  const prior = { costs: centre.map((_, j) => j / 2), widths: centre.map((_, j) => 2 + j) };
  return { design, targets, model, prior };
}

const ALL_SETS = Array.from({ length: 1 << SIZE }, (_, bits) =>
  [...Array(SIZE).keys()].filter((j) => bits & (1 << j)),
);

function inclusionOf(sets) {
  const weightOf = (some) =>
    some.reduce((total, { score }) => total + Math.exp((sets[0].score - score) / 2), 0);
  return ALL_SETS.at(-1).map((j) => weightOf(sets.filter(({ terms }) => terms.includes(j))) / weightOf(sets));
}

describe('the score of a set of terms', () => {
  test('is −2 log of the normal density that the prior gives the targets', () => {
    const { design, targets, model, prior } = problem(1);
    for (const terms of [[], [2], [0, 3, 4], [1, 2, 5, 6, 7]]) {
      const covariance = Matrix.eye(ROWS);
      for (const j of terms) {
        const column = design.getColumnVector(j).mul(prior.widths[j]);
        covariance.add(column.mmul(column.transpose()));
      }
      const factor = new CholeskyDecomposition(covariance);
      const logDeterminant = factor.lowerTriangularMatrix
        .diag()
        .reduce((total, d) => total + 2 * Math.log(d), 0);
      const costs = terms.reduce((total, j) => total + prior.costs[j], 0);
      expect(new SetFit(model, prior, terms).score).toBeCloseTo(
        targets.dot(factor.solve(targets)) + logDeterminant + costs,
        7,
      );
    }
  });

  test.each([undefined, { count: ROWS, floor: 0.1 }])(
    'is the same by update as by refitting, with unknown noise %o',
    (unknownNoise) => {
      const { model: known, prior } = problem(2);
      const model = { ...known, unknownNoise };
      let visited = 0;
      new SetFit(model, prior, [1, 4, 6]).visitNeighbours(Infinity, (drop, add, score) => {
        const terms = [1, 4, 6, add].filter((j) => j >= 0 && j !== drop).sort();
        expect(score).toBeCloseTo(new SetFit(model, prior, terms).score, 7);
        visited++;
      });
      expect(visited).toBe(3 + 5 + 3 * 5);
    },
  );
});

describe('the term search', () => {
  test('finds what exhaustive search finds, with nearly the same inclusion probabilities', () => {
    fc.assert(
      fc.property(fc.nat(), (seed) => {
        const { model, prior } = problem(seed);
        const every = ALL_SETS.map((terms) => new SetFit(model, prior, terms)).sort(
          (a, b) => a.score - b.score,
        );
        const found = searchTerms(model, prior);
        expect(found[0].terms).toEqual(every[0].terms);
        const exact = inclusionOf(every);
        inclusionOf(found).forEach((share, j) => expect(Math.abs(share - exact[j])).toBeLessThan(0.05));
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  test('never uses a forbidden term, even from a start that has it', () => {
    const { model, prior } = problem(3);
    const [{ terms }] = searchTerms(model, prior);
    prior.costs[terms[0]] = Infinity;
    const sets = searchTerms(model, prior, { starts: [terms] });
    expect(sets.length).toBeGreaterThan(0);
    expect(sets.flatMap((set) => set.terms)).not.toContain(terms[0]);
  });

  test('ends when every one of 2⁶⁰ sets ties', () => {
    const zeros = new Float64Array(60);
    const model = {
      size: 60,
      information: new Float64Array(3600),
      gradient: zeros,
      misfit: 0,
      centre: zeros,
    };
    expect(searchTerms(model, { costs: zeros, widths: zeros.map(() => 1) })[0].score).toBe(0);
  });
});

describe('a regression with unknown noise', () => {
  const symbols = ['u', 'u_x', 'u_xx'];
  const library = polynomialLibrary(symbols, { degree: 1, constant: false, trig: false });
  /** A field lab's 30 readings of u_t = 2 u_x − u_xx, with u_xx counted in some unit. */
  function fit(seed: number, noise: number, unit = 1) {
    const random = new Random(seed);
    const readings = Array.from({ length: 30 }, () => {
      const [u, slope, bend] = symbols.map(() => random.normal());
      return {
        terms: Float64Array.of(u, slope, unit * bend),
        rate: 2 * slope - bend + noise * random.normal(),
      };
    });
    const terms = Float64Array.from(readings.flatMap((reading) => [...reading.terms]));
    return fieldLikelihood({ variables: ['u'], library, field: true }, { terms }).observe(readings);
  }

  test.each([0, 1e-7, 0.1])('finds the terms at noise %d, in any units', (noise) => {
    const { coefficients } = fit(1, noise);
    expect(supportOf(coefficients)).toEqual([1, 2]);
    expect(fit(1, noise, 1e9).coefficients[2] * 1e9).toBeCloseTo(coefficients[2], 8);
  });

  test('gives intervals that cover the truth about 95% of the time', () => {
    const covered = Array.from({ length: 300 }, (_, seed) => fit(seed, 0.3)).filter(
      ({ low, high }) => low[1] < 2 && high[1] > 2,
    );
    expect(covered.length / 300).toBeGreaterThan(0.91);
    expect(covered.length / 300).toBeLessThan(0.985);
  });
});

test('Student’s quantile matches the tables', () => {
  for (const [freedom, value] of [
    [2, 4.303],
    [4, 2.776],
    [10, 2.228],
    [30, 2.042],
    [Infinity, 1.96],
  ]) {
    expect(studentQuantile(0.975, freedom)).toBeCloseTo(value, 2);
  }
});

test('the prior prefers a variable’s own term, and then low degrees', () => {
  const library = polynomialLibrary(['x', 'y'], { degree: 3, constant: true, trig: false });
  const costs = termCosts({ variables: ['x', 'y'], library });
  const ascending = ['x', 'y', 'x*y', 'x^3'].map((name) => costs[termNames(library).indexOf(name)]);
  ascending.slice(1).forEach((cost, i) => expect(cost).toBeGreaterThan(ascending[i]));
});
