// Bands about a simulation, from draws of the coefficients and the rivals.
import type { Analysis } from '../likelihood/stateSpace/analyse.ts';
import { pathDoubtOf } from '../likelihood/stateSpace/pathDoubt.ts';
import { RUN } from '../law/library.ts';
import { coefficientCount, constantAt, limitsAt } from '../law/model.ts';
import { columnOf } from '../numerics/arrays.ts';
import { clamp, exp } from '../numerics/math.ts';
import { Random } from '../numerics/random.ts';
import { quantile, sum } from '../numerics/statistics.ts';
import { CONFIDENCE, NORMAL_QUANTILE } from '../thresholds.ts';
import { drawSimulator, type Scenario } from './simulateDraw.ts';
import type { Band } from '../fit/types.ts';

const DRAWS = 200;

/** An amount is known to within a factor, and trades off against rates as its logarithm does. */
const moved = (value: number, move: number, isAmount: boolean) =>
  isAmount && value > 0 ? value * exp(Math.min(NORMAL_QUANTILE, move / value)) : value + move;

/** The best model's path and its 95% band, for each value that is read. They end where too many draws have blown up. */
export function bandsOf(analysis: Analysis, scenario: Scenario): Band[] {
  const { times, start } = scenario;
  const { problem, posterior, searched, prepared, bounds, inLibrary } = analysis;
  const { space } = problem;
  const { symbols } = space.library;
  const { coefficients, best } = posterior;
  const { path } = searched.found.fit;
  const size = start.length;
  const random = new Random(0, 'forecast');
  const doubt = start.includes(undefined) ? pathDoubtOf(analysis) : undefined;
  const runs = symbols.includes(RUN) ? prepared.dataset.runs.length : 1;
  const simulated = drawSimulator(analysis, scenario, runs, doubt);

  // Constants that only matter together lie along a curved ridge, which a full-sized draw would leave.
  const share = bounds().undetermined.length > 0 ? 1e-8 : 1;
  const stretch = (share * bounds().quantile) / NORMAL_QUANTILE;
  const own = { parameters: coefficients, fitted: path };
  const first = coefficientCount(space);
  const modes = [
    own,
    ...(inLibrary.mirrors ?? []).slice(0, share < 1 ? 0 : undefined).map(({ values, path: fitted }) => ({
      parameters: coefficients.map((value, index) => values[index - first] ?? value),
      fitted,
    })),
  ];
  const centres = Array.from({ length: runs }, (_, run) => simulated(own, run));
  const isAmount = start.map(
    (_, i) =>
      doubt !== undefined &&
      doubt.reaches[i] < 2 * path[i] &&
      columnOf(path, size, i).every((value) => value > 0),
  );
  const peak = best.coefficients();
  const draws = posterior.members(DRAWS, stretch).map((member, n) => {
    const mode = modes[Math.floor(n / runs) % modes.length];
    const isRival = member.some((value, index) => (value === 0) !== (peak[index] === 0));
    if (isRival) return simulated({ ...mode, parameters: member }, n % runs, () => random.normal());
    // A mirror image is taken to be as well known, for its size, as the best fit is.
    const parameters = mode.parameters.map((value, index) => {
      const { low, high } = limitsAt(space, index);
      const move = (member[index] - peak[index]) * (mode === own ? 1 : value / peak[index] || 0);
      const isPositive = constantAt(space, index)?.size !== undefined && bounds().low[index] >= 0;
      return clamp(moved(value, move, isPositive), low, high);
    });
    const fitted = start.map((_, i) => {
      const moves = best.columns.map(
        (index, c) => (doubt?.slopes[c][i] ?? 0) * (member[index] - peak[index]),
      );
      return moved(mode.fitted[i], sum(moves), isAmount[i]);
    });
    const centre = centres[n % runs];
    return simulated({ parameters, fitted }, n % runs, () => stretch * random.normal()).map(
      (value, at) => centre[at] + (value - centre[at]) / share,
    );
  });

  return summarised(centres, draws, times.length);
}

/** The mean of the centres, and the middle 95% of the draws, for as long as enough of them last. */
function summarised(centres: Float64Array[], draws: Float64Array[], count: number): Band[] {
  const width = centres[0].length / count;
  const bands = Array.from({ length: width }, (): Band => ({ mean: [], low: [], high: [] }));
  for (let k = 0; k < count; k++) {
    const row = bands.map((_, i) => {
      const mean = sum(centres.map((centre) => centre[k * width + i])) / centres.length;
      const values = draws.map((draw) => draw[k * width + i]).filter(Number.isFinite);
      const [low, high] = [-1, 1].map((side) =>
        values.length < CONFIDENCE * DRAWS ? NaN : quantile(values, (1 + side * CONFIDENCE) / 2),
      );
      return { mean, low: Math.min(low, mean), high: Math.max(high, mean) };
    });
    if (!row.every(({ low, high }) => Number.isFinite(high - low))) break;
    row.forEach((cell, i) =>
      (['mean', 'low', 'high'] as const).forEach((key) => bands[i][key].push(cell[key])),
    );
  }
  return bands;
}
