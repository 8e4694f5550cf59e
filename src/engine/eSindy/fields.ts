import { quadraticForm } from '../numerics/arrays.ts';
import { GrowingMatrix } from '../numerics/condition.ts';
import { exp, log } from '../numerics/math.ts';
import { Random } from '../numerics/random.ts';
import { dot, rms } from '../numerics/statistics.ts';
import { NormalEquations, type Rows } from '../numerics/gram.ts';
import { readingRows, scaledRows, stackRows } from './rows/stack.ts';
import { SOLVERS } from './solvers/index.ts';
import type { FieldReading, Fitter } from '../verdict/estimate.ts';
import { bootstrap } from './bootstrap.ts';
import { ensembleEstimate, type EnsembleOptions } from './estimate.ts';
import { ensembleStatistics } from './statistics.ts';

/** The thresholds of the BIC sweep, as shares of RMS(u_t): evenly spaced in the logarithm. */
const SWEEP = Array.from({ length: 30 }, (_, i) => exp(log(1e-3) * (1 - i / 29)));

/** Held-out residuals below this share of RMS(u_t) are the solver's error, and count as equal. */
const RESIDUAL_FLOOR = 1e-4;

/** The paper's equation 17. */
export function bic(trainingPoints: number, heldOutMeanSquare: number, terms: number): number {
  return trainingPoints * log(heldOutMeanSquare) + terms * log(trainingPoints);
}

/** The members' L₂ penalty: negligible for a well-posed fit, and growing with the condition number. */
export function conditionRidge(conditionNumber: number, meanDiagonal: number): number {
  return meanDiagonal * Math.min(1e-9 * conditionNumber, 1e-4);
}

/**
 * E-SINDy for fields (the paper's Algorithm 2). As published, it also reads a held-out set, which picks
 * the threshold. `scales` is each term's standard deviation over the field (equation 13).
 */
export function fieldEnsemble(
  scales: Float64Array,
  heldOut: FieldReading[],
  options: EnsembleOptions,
): Fitter<FieldReading> {
  const size = scales.length;
  const solver = SOLVERS[options.solver](size);
  const test = scaledRows(readingRows(heldOut), scales);
  const [testProblem] = new NormalEquations(size, 1).load(test).problems;
  const rateRms = rms(test.targets);
  const conditioning = new GrowingMatrix(size);
  const unscaled = (coefficients: Float64Array) => coefficients.map((value, j) => value / scales[j]);
  let rows: Rows = readingRows([]);

  function heldOutMeanSquare(coefficients: Float64Array): number {
    const explained =
      2 * dot(coefficients, testProblem.moments) - quadraticForm(testProblem.gram, size, coefficients, 0);
    const floor = RESIDUAL_FLOOR * rateRms;
    return Math.max(rateRms * rateRms - explained / test.count, floor * floor);
  }

  function sweepThresholds(normal: NormalEquations): Float64Array {
    const fits = SWEEP.map((share) => {
      const coefficients = new Float64Array(size);
      solver(normal.problems[0], share * rateRms, coefficients);
      const terms = coefficients.reduce((count, value) => count + Number(value !== 0), 0);
      return { coefficients, score: bic(rows.count, heldOutMeanSquare(coefficients), terms) };
    });
    return fits.reduce((best, fit) => (fit.score < best.score ? fit : best)).coefficients;
  }

  return {
    observe(readings) {
      const added = scaledRows(readingRows(readings), scales);
      rows = stackRows([rows, added]);
      conditioning.addRows(added.design);
      const normal = new NormalEquations(size, 1).load(rows);
      const scaledMembers = bootstrap(
        rows,
        {
          members: options.members,
          draws: Math.max(size + 2, Math.floor(0.8 * rows.count)),
          solver,
          threshold: options.threshold * rateRms,
          ridge: conditionRidge(conditioning.conditionNumber(), normal.meanDiagonal()),
        },
        new Random(options.seed, 'bootstrap', rows.count),
      );
      const members = scaledMembers.map(unscaled);
      const statistics = ensembleStatistics(members);
      return ensembleEstimate({
        rows,
        coefficients: unscaled(sweepThresholds(normal)),
        members,
        statistics,
        centre: statistics.mean,
        regressionStatistics: ensembleStatistics(scaledMembers),
      });
    },
  };
}
