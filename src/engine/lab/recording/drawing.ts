import { l1Norm } from '../../numerics/frankWolfe/ball.ts';
import type { PublishedNumbers } from '../../frankWolfe/published.ts';
import { RecordingRegression } from '../../frankWolfe/regression.ts';
import type { ScaledProblem } from '../../frankWolfe/scaling.ts';
import { type Sweep, sweepRecording } from '../../frankWolfe/search.ts';
import { fieldOf } from '../../law/dynamics.ts';
import { lawOf } from '../../law/law.ts';
import type { Model, ModelSpace } from '../../law/model.ts';
import { prune } from '../../likelihood/quadratic/prune.ts';
import { supportOf } from '../../likelihood/quadratic/subsets.ts';
import { columnOf, rowOf } from '../../numerics/arrays.ts';
import type { GramProblem } from '../../numerics/gram.ts';
import { integrate } from '../../numerics/ode.ts';
import { argmax } from '../../numerics/statistics.ts';
import type { Settings } from '../../settings/types.ts';
import { termsOutside } from '../score.ts';
import type { Round } from '../types.ts';
import { runRecording } from './experiment.ts';

const MOST_DRAWN = 3400;

/** A found model that goes this many times further out than the recording has left it for good. */
const ESCAPE = 3;

export interface RowMark {
  row: number;
  time: number;
  value: number;
  origin: 'systematic' | 'random' | 'information';
}

export interface PathStop {
  alpha: number;
  /** The optimum within the ball, in scaled units. */
  scaled: number[];
  /** The terms left after pruning, and their score: −2 log probability, so lower is better. */
  kept: number[];
  score: number;
}

export interface EquationDrawing {
  marks: RowMark[];
  problem: GramProblem;
  path: PathStop[];
  /** Of the stops whose pruned terms score best, the one that pruning changes least. */
  bestStop: number;
  /** The terms of the best pruned set that this run's own sweep found, before any polishing. */
  beforePolish?: number[];
  /** The true coefficients in scaled units. */
  trueScaled: number[];
  /** The least α whose ball holds the true equation. There is none if the library lacks one of its terms. */
  trueNorm?: number;
  /** A scaled coefficient times its entry here is in the user's units. */
  units: number[];
  published?: PublishedNumbers;
}

/** A run on a recording with all that is needed to show it. Curves are by variable, and capped in size. */
export interface RecordingDrawing {
  settings: Settings;
  space: ModelSpace;
  truth: Model;
  /** The true terms that the library lacks. */
  outside: [variable: string, term: string][];
  round: Round;
  times: number[];
  noisy: number[][];
  clean: number[][];
  /** The found model run from the same start. It is cut short at `leftAt` if it runs away. */
  found: number[][];
  leftAt?: number;
  equations: EquationDrawing[];
}

export function drawRecording(settings: Settings): RecordingDrawing {
  const { space, truth, clean, recording, options, problems, sweep, coefficients, scaledTruth, round } =
    runRecording(settings);
  const size = space.variables.length;
  const outside = termsOutside(space, truth);
  const stride = Math.ceil(round.readings / MOST_DRAWN);
  const times = Array.from(
    { length: Math.ceil(round.readings / stride) },
    (_, i) => i * stride * recording.dt,
  );
  const curves = (states: Float64Array, every: number) =>
    space.variables.map((_, v) => Array.from(columnOf(states, size, v).filter((_, i) => i % every === 0)));
  const bound = ESCAPE * clean.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const found = integrate(fieldOf(lawOf(space, coefficients)), rowOf(clean, size, 0), times, {
    bound,
    maxSteps: 20_000,
  });

  // A run with one α has no path of its own, but the path still shows where that α lies.
  const rows = space.variables.map((variable) => round.chosen[variable]);
  const swept =
    sweep && !options.alpha
      ? sweep
      : sweepRecording(new RecordingRegression(space, recording), rows, problems, { polish: true });

  function drawEquation({ size: terms, gram, moments, units }: ScaledProblem, e: number): EquationDrawing {
    const path = prunedPath(swept, e);
    const own = sweep === swept ? path : sweep ? prunedPath(sweep, e) : [];
    const answer = rowOf(coefficients, terms, e).map((value, j) => value / units[j]);
    const originOf = (i: number) =>
      options.sampler === 'information'
        ? 'information'
        : i < options.plans[e].systematic
          ? 'systematic'
          : 'random';
    return {
      marks: rows[e].map((row, i) => ({
        row,
        time: row * recording.dt,
        value: recording.states[row * size + e],
        origin: originOf(i),
      })),
      problem: { size: terms, gram, moments },
      path,
      bestStop: bestStopOf(path, answer),
      beforePolish: own[bestStopOf(own, answer)]?.kept,
      trueScaled: Array.from(scaledTruth[e]),
      trueNorm: outside.some(([variable]) => variable === space.variables[e])
        ? undefined
        : l1Norm(scaledTruth[e]),
      units: Array.from(units),
      published: options.published?.[e],
    };
  }

  return {
    settings,
    space,
    truth,
    outside,
    round,
    times,
    noisy: curves(recording.states, stride),
    clean: curves(clean, stride),
    found: curves(found.states, 1),
    leftAt: found.stop?.time,
    equations: problems.map(drawEquation),
  };
}

function prunedPath({ paths, posterior }: Sweep, equation: number): PathStop[] {
  const { model, prior } = posterior.shown.fit!.parts[equation].near;
  return paths[equation].map(({ alpha, scaled }) => {
    const { terms, score } = prune(model, prior, supportOf(scaled));
    return { alpha, scaled: Array.from(scaled), kept: terms, score };
  });
}

function bestStopOf(path: PathStop[], answer: Float64Array): number {
  const best = Math.min(...path.map(({ score }) => score));
  const nearness = path.map(({ scaled, score }) =>
    score > best ? -Infinity : -l1Norm(answer.map((value, j) => value - scaled[j])),
  );
  return Math.max(0, argmax(nearness));
}
