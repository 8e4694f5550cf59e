import { sensorColumns } from '../../design/sensor.ts';
import { InputError } from '../../errors.ts';
import { readingRows } from '../../eSindy/rows/stack.ts';
import type { Place } from '../../link/types.ts';
import { minMaxScaled, toRows } from '../../numerics/arrays.ts';
import { GrowingMatrix } from '../../numerics/condition.ts';
import type { Rows } from '../../numerics/gram.ts';
import { rms } from '../../numerics/statistics.ts';
import { fieldPresetOf } from '../../settings/fields.ts';
import { spaceOf } from '../../settings/resolve.ts';
import type { Settings } from '../../settings/types.ts';
import { parseSystem } from '../../systems/typed.ts';
import type { Estimate, FieldReading, Method } from '../../verdict/estimate.ts';
import { drawPool } from '../drawPool.ts';
import { inspectRegression } from '../inspect.ts';
import { learnerOptions } from '../learnerOptions.ts';
import { toCoefficients } from '../../law/model.ts';
import { reporter } from '../report.ts';
import type { Drawing, Experiment, Round } from '../types.ts';
import { FieldLab } from './lab.ts';
import { fieldLearner, termScales } from './learner.ts';
import { checkPick, fieldScene } from './scene.ts';
import { fieldVantage } from './vantage.ts';

/** The score map takes every third site each way, which keeps a long run's drawings small. */
const MAP_STRIDE = 3;

/** Joins a learner to a simulated field: each round after the first reads u_t at one site. */
export function fieldExperiment(method: Method, settings: Settings, drawing: boolean): Experiment {
  const preset = fieldPresetOf(settings);
  const { seed, noise, budget } = settings as Required<Settings>;
  const space = spaceOf(settings);
  const { truth } = parseSystem(preset.equations);
  const lab = new FieldLab(preset, space.library, { noise, seed });
  const { xs, ts } = lab.grid;
  const unpaid = {
    peek: (site: number) => lab.readRate(site),
    heldOut: () => lab.heldOutSites.map((site) => lab.read(site)),
  };
  const learner = fieldLearner(method, space, lab.grid, unpaid, learnerOptions(settings));
  const report = reporter(space, truth);
  const heldOut = readingRows(lab.heldOutSites.map((site) => lab.uncounted(site)));
  const libraryMatrix = new GrowingMatrix(space.library.terms.length);
  const readingsByRound: FieldReading[][] = [];
  let estimate: Estimate;
  let points = 0;

  function pickedSite(pick: Place): number {
    checkPick(preset, pick);
    const site = lab.siteNearest(pick);
    if (learner.hasRead(site)) throw new InputError('That place has been read already. Pick another.');
    return site;
  }

  function scoreMap(): Drawing['scoreMap'] {
    const every = (values: Float64Array) => Array.from(values.keys()).filter((i) => i % MAP_STRIDE === 0);
    const [columns, rows] = [every(xs), every(ts)];
    const sites = Int32Array.from(rows.flatMap((row) => columns.map((column) => row * xs.length + column)));
    const scores = learner.score(sites, (site) => lab.uncounted(site).rate);
    return {
      xs: columns.map((column) => xs[column]),
      ts: rows.map((row) => ts[row]),
      values: toRows(minMaxScaled(scores), columns.length),
    };
  }

  function step(pick?: Place): Round<Place> {
    const isFirst = points === 0;
    const proposal = isFirst || pick ? undefined : learner.propose();
    const sites = isFirst
      ? learner.firstSites(budget)
      : [proposal ? proposal.sites[proposal.best] : pickedSite(pick!)];
    const map = drawing && !isFirst ? scoreMap() : undefined;
    const readings = sites.map((site) => lab.read(site));
    estimate = learner.observe(sites, readings);
    readingsByRound.push(readings);
    points += sites.length;
    readings.forEach(({ terms }) => libraryMatrix.addRows(terms));

    const places = sites.map((site) => lab.placeOf(site));
    const round: Round<Place> = {
      points,
      readings: lab.readings,
      chosen: places.at(-1)!,
      ...(isFirst && { seeded: places }),
      ...report(estimate),
      conditionNumber: libraryMatrix.conditionNumber(),
    };
    round.score.heldOutResidual = relativeResidual(heldOut, toCoefficients(space, round.model));
    if (drawing) {
      round.drawing = {
        measured: readings.map(({ rate }) => [rate]),
        pool: proposal
          ? drawPool(proposal.scores, proposal.best, (i) => lab.placeOf(proposal.sites[i]))
          : { places: [], scores: [] },
        ...(map && { scoreMap: map }),
      };
    }
    return round;
  }

  return {
    settings,
    step,
    vantage: () => fieldVantage(lab, learner, space, estimate),
    hasBudget: () => points < budget && learner.hasCandidates(),
    scene: () => ({
      ...fieldScene(preset, space),
      sensors: sensorColumns(xs.length).map((column) => xs[column]),
    }),
    inspect(round) {
      const rows = readingRows(readingsByRound.slice(0, round).flat());
      return inspectRegression(
        space,
        truth,
        rows,
        settings.threshold * rms(heldOut.targets),
        termScales(lab.grid),
      );
    },
  };
}

/** The measure of the paper's Figure 9: mean |u_t − prediction| over mean |u_t|. */
function relativeResidual({ count, design, targets }: Rows, coefficients: Float64Array): number {
  const misses = targets.slice();
  coefficients.forEach((coefficient, j) => {
    if (coefficient === 0) return;
    for (let i = 0; i < count; i++) misses[i] -= coefficient * design[i * coefficients.length + j];
  });
  let missed = 0;
  let total = 0;
  for (let i = 0; i < count; i++) {
    missed += Math.abs(misses[i]);
    total += Math.abs(targets[i]);
  }
  return missed / total;
}
