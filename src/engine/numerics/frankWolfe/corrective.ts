import { cholesky, solveCholesky } from '../cholesky.ts';
import { dot } from '../statistics.ts';
import type { GramProblem } from '../gram.ts';
import { l1Norm, steepestTerm, type StepWatcher } from './ball.ts';

/** Keeps the subproblem solvable when columns of unit length repeat one another. */
const RIDGE = 1e-12;

/** Each step takes in one term, so this many for each term means that rounding has made it cycle. */
const STEPS_PER_TERM = 10;

/**
 * Fully corrective Frank–Wolfe, for columns of unit length. Each step takes in the best vertex, and then
 * minimises exactly over all the vertices in use, dropping any whose weight reaches zero. So it ends at
 * the optimum after a few steps, where the plain solver zigzags for ever.
 */
export class CorrectiveSolver {
  private problem!: GramProblem;
  private readonly coefficients: Float64Array;
  private readonly gradient: Float64Array;
  /** The vertices in use: their terms, and each term's sign. */
  private active: number[] = [];
  private readonly signs: Float64Array;
  private readonly factor: Float64Array;
  private readonly optimum: Float64Array;
  private readonly shrinkage: Float64Array;

  constructor(size: number) {
    const vector = () => new Float64Array(size);
    this.coefficients = vector();
    this.gradient = vector();
    this.signs = vector();
    this.optimum = vector();
    this.shrinkage = vector();
    this.factor = new Float64Array(size * size);
  }

  /** Starts a new problem from zero. */
  load(problem: GramProblem): this {
    this.problem = problem;
    this.coefficients.fill(0);
    this.active = [];
    return this;
  }

  /** Starts from the last solution, which makes a sweep cheap. The array returned is reused. */
  solve(alpha: number, watch?: StepWatcher): Float64Array {
    const { coefficients, gradient, signs } = this;
    const norm = l1Norm(coefficients);
    if (norm > alpha) for (const term of this.active) coefficients[term] *= alpha / norm;
    this.correct(alpha);

    for (let step = 0, stalled = false; ; step++) {
      this.updateGradient();
      const term = steepestTerm(gradient);
      const gap = Math.max(0, dot(gradient, coefficients) + alpha * Math.abs(gradient[term]));
      watch?.(step, coefficients, gap);
      // The vertices in use are already balanced, so if one of them is the best, none can do better.
      const optimal = gap === 0 || coefficients[term] !== 0;
      if (optimal || stalled || step === STEPS_PER_TERM * gradient.length) return coefficients;
      signs[term] = gradient[term] > 0 ? -1 : 1;
      this.active.push(term);
      this.correct(alpha);
      stalled = coefficients[term] === 0;
    }
  }

  private updateGradient(): void {
    const { size, gram, moments } = this.problem;
    for (let i = 0; i < size; i++) {
      let slope = RIDGE * this.coefficients[i] - moments[i];
      for (const term of this.active) slope += gram[i * size + term] * this.coefficients[term];
      this.gradient[i] = slope;
    }
  }

  /** Moves to the best point among the vertices in use, dropping each one that it runs out of. */
  private correct(alpha: number): void {
    const { active, coefficients, optimum, signs } = this;
    while (active.length > 0) {
      this.findOptimumOnFace(alpha);
      let share = 1;
      let leaving = -1;
      for (let i = 0; i < active.length; i++) {
        if (optimum[i] * signs[active[i]] > 0) continue;
        const now = coefficients[active[i]];
        const reach = now === 0 ? 0 : now / (now - optimum[i]);
        if (reach <= share) [share, leaving] = [reach, i];
      }
      for (let i = 0; i < active.length; i++) {
        coefficients[active[i]] = (1 - share) * coefficients[active[i]] + share * optimum[i];
      }
      if (leaving < 0) return;
      coefficients[active.splice(leaving, 1)[0]] = 0;
    }
  }

  /** Least squares on the terms in use, subject to Σ sign · coefficient ≤ α. */
  private findOptimumOnFace(alpha: number): void {
    const { active, factor, optimum, shrinkage, signs } = this;
    const { size, gram, moments } = this.problem;
    const count = active.length;
    for (let i = 0; i < count; i++) {
      for (let j = 0; j <= i; j++) factor[i * count + j] = gram[active[i] * size + active[j]];
      factor[i * count + i] += RIDGE;
      optimum[i] = moments[active[i]];
      shrinkage[i] = signs[active[i]];
    }
    cholesky(factor, count);
    solveCholesky(factor, count, optimum);
    let norm = this.signedSum(optimum);
    if (norm <= alpha) return;

    solveCholesky(factor, count, shrinkage);
    const reach = this.signedSum(shrinkage);
    // The second pass removes what rounding left of the first, when the ball is small beside the fit.
    for (let pass = 0; pass < 2; pass++) {
      for (let i = 0; i < count; i++) optimum[i] -= ((norm - alpha) / reach) * shrinkage[i];
      norm = this.signedSum(optimum);
    }
  }

  private signedSum(values: Float64Array): number {
    let total = 0;
    for (let i = 0; i < this.active.length; i++) total += this.signs[this.active[i]] * values[i];
    return total;
  }
}
