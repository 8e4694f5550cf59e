// Bands about a simulation, from draws of the coefficients and the rivals.
import { runStarts } from '../fit/perRun.ts';
import { constantAt, type Law, limitsAt } from '../law/law.ts';
import { hiddenOf } from '../law/typed/read.ts';
import { pathDoubtOf } from '../likelihood/stateSpace/pathDoubt.ts';
import type { Fit } from '../likelihood/stateSpace/types.ts';
import { columnOf } from '../numerics/arrays.ts';
import { clamp, exp, square } from '../numerics/math.ts';
import { remembered } from '../numerics/memo.ts';
import { NORMAL_QUANTILE } from '../numerics/quantiles.ts';
import { Random } from '../numerics/random.ts';
import { CONFIDENCE, quantileOfSorted, sum } from '../numerics/statistics.ts';
import type { Entry } from '../posterior/posterior.ts';
import type { Band } from '../report/types.ts';
import type { Analysis } from '../search/analysis.ts';
import { drawSimulator, type Scenario } from './simulateDraw.ts';

const DRAWS = 200;

/** An amount is known to within a factor, and trades off against rates as its logarithm does. */
const moved = (value: number, move: number, isAmount: boolean) =>
  isAmount && value > 0 ? value * exp(Math.min(NORMAL_QUANTILE, move / value)) : value + move;

const withinBounds = (law: Law, values: Float64Array) =>
  values.map((value, index) => clamp(value, limitsAt(law, index).low, limitsAt(law, index).high));

/** The best model's path and its 95% band, for each value that is read. They end where too many draws have stopped. */
export function bandsOf(analysis: Analysis, scenario: Scenario): Band[] {
  const { times, start, origin, onShare } = scenario;
  const { fit, posterior } = analysis;
  const { variables, perRun = [] } = fit.law.frame;
  const { low, high, quantile, undetermined } = analysis.bounds();
  const size = variables.length;
  const random = new Random(0, 'forecast');
  const simulated = drawSimulator(analysis, scenario);
  // A new run's own constants are those of some earlier run.
  const starts = perRun.length > 0 ? runStarts(fit.problem) : [{ row: 0 }];
  const runs = starts.filter((_, n) => n % Math.ceil(starts.length / DRAWS) === 0);
  const cellsOf = (n: number) =>
    variables.map((_, i) => (i < size - perRun.length ? i : runs[n % runs.length].row * size + i));
  /** The fit whose path gives a variable's start. */
  const sourceOf = (mode: Fit, i: number) => (origin && i < size - perRun.length ? origin : mode);
  const centresOf = remembered((mode: Fit) =>
    runs.map((_, n) =>
      simulated(
        mode.law,
        cellsOf(n).map((at, i) => sourceOf(mode, i).path[at]),
        // It then takes the same steps as a draw does.
        () => 0,
      ),
    ),
  );

  const doubtOf = remembered((mode: Fit) =>
    mode === fit
      ? analysis.pathDoubt()
      : pathDoubtOf(
          mode,
          (mode === origin ? fit : mode).covariance.map((value) => square(quantile) * value),
          quantile,
        ),
  );
  const isAmount = remembered((mode: Fit) =>
    variables.map(
      (_, i) =>
        doubtOf(mode).reaches[i] < 2 * mode.path[i] &&
        columnOf(mode.path, size, i).every((value) => value > 0),
    ),
  );
  // Constants that only matter together lie along a curved ridge, which a full-sized draw would leave.
  // So a small share of each is taken, and its effect is scaled up. Loose constants beside a hidden variable are of that kind.
  const hasHidden = hiddenOf(analysis.specification.model).length > 0;
  const isLoose = fit.law.values.some((value, index) => high[index] - low[index] > Math.abs(value));
  const share = undetermined.length > 0 ? 1e-8 : hasHidden && isLoose ? 1e-4 : 1;
  // A rival from outside the typed model has its own hidden path, of which the shown start says nothing.
  const isDrawn = ({ key, isOutside }: Entry) => !(hasHidden && isOutside) || key === posterior.shown.key;
  const stretch = quantile / NORMAL_QUANTILE;
  const draws = posterior.draws(DRAWS, stretch, isDrawn).map(({ entry, law: drawn }, n) => {
    onShare?.(n / DRAWS);
    const cells = cellsOf(n);
    const mode = entry.key === posterior.shown.key ? entry.fit : undefined;
    if (!mode) {
      const law = share < 1 ? entry.solve!().law : drawn;
      return simulated(
        { ...law, values: withinBounds(law, law.values) },
        cells.map((at, i) => sourceOf(fit, i).path[at]),
        () => random.normal(),
      );
    }
    const moves = drawn.values.map((value, index) => share * (value - mode.law.values[index]));
    const values = mode.law.values.map((value, index) =>
      moved(value, moves[index], constantAt(drawn, index)?.size !== undefined && low[index] >= 0),
    );
    const normal = () => share * stretch * random.normal();
    const fitted = cells.map((at, i) => {
      if (start[i] !== undefined) return NaN;
      const source = sourceOf(mode, i);
      const { slopes, variances } = doubtOf(source);
      return (
        moved(source.path[at], sum(slopes.map((slope, c) => slope[at] * moves[c])), isAmount(source)[i]) +
        Math.sqrt(variances[at]) * normal()
      );
    });
    const states = simulated({ ...drawn, values: withinBounds(drawn, values) }, fitted, normal);
    if (share === 1) return states;
    const centre = centresOf(mode)[n % runs.length];
    return states.map((value, at) => centre[at] + (value - centre[at]) / share);
  });

  return summarised(centresOf(fit), draws, times.length);
}

/** The mean of the centres, and the middle 95% of the draws, for as long as enough of them last. */
function summarised(centres: Float64Array[], draws: Float64Array[], count: number): Band[] {
  const width = centres[0].length / count;
  const bands = Array.from({ length: width }, (): Band => ({ mean: [], low: [], high: [] }));
  for (let k = 0; k < count; k++) {
    const row = bands.map((_, i) => {
      const mean = sum(centres.map((centre) => centre[k * width + i])) / centres.length;
      const values = Float64Array.from(draws, (draw) => draw[k * width + i])
        .filter(Number.isFinite)
        .sort();
      const [low, high] = [-1, 1].map((side) =>
        values.length < CONFIDENCE * DRAWS ? NaN : quantileOfSorted(values, (1 + side * CONFIDENCE) / 2),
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
