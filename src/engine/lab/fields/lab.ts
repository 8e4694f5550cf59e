import type { FieldGrid } from '../../design/types.ts';
import { TermEvaluator } from '../../law/evaluate.ts';
import { type Library, termNames } from '../../law/library.ts';
import type { Place } from '../../link/types.ts';
import { rowOf } from '../../numerics/arrays.ts';
import { remembered } from '../../numerics/memo.ts';
import { Random } from '../../numerics/random.ts';
import { argmax, rms } from '../../numerics/statistics.ts';
import { solveField } from '../../systems/solveField.ts';
import type { FieldPreset } from '../../systems/types.ts';
import type { FieldReading } from '../../verdict/estimate.ts';

const HELD_OUT = 1000;

// A field is the same for every seed, so a study solves it once and keeps its latest library.
export const solutionOf = remembered(solveField);
const grids = new WeakMap<FieldPreset, { names: string; grid: FieldGrid }>();

function gridOf(preset: FieldPreset, library: Library): FieldGrid {
  const { xs, ts, symbols } = solutionOf(preset);
  const names = termNames(library).join();
  if (grids.get(preset)?.names !== names)
    grids.set(preset, { names, grid: { xs, ts, terms: new TermEvaluator(library).matrix(symbols) } });
  return grids.get(preset)!.grid;
}

/** A simulated lab for a field. It answers "read u_t here", and counts every site that was read. */
export class FieldLab {
  readonly grid: FieldGrid;
  readonly cleanRates: Float64Array;
  readonly noiseSd: number;
  readonly heldOutSites: number[];
  readings = 0;
  private readonly termCount: number;
  private readonly noisyRates: Float64Array;
  private readonly wasRead: Uint8Array;

  constructor(preset: FieldPreset, library: Library, { noise, seed }: { noise: number; seed: number }) {
    this.grid = gridOf(preset, library);
    const { rates } = solutionOf(preset);
    const random = new Random(seed, 'noise');
    this.termCount = library.terms.length;
    this.cleanRates = rates;
    this.noiseSd = noise * rms(rates);
    this.noisyRates = rates.map((rate) => rate + this.noiseSd * random.normal());
    this.wasRead = new Uint8Array(rates.length);
    this.heldOutSites = Array.from(new Random(seed, 'held-out').distinct(HELD_OUT, rates.length));
  }

  readRate(site: number): number {
    this.readings += 1 - this.wasRead[site];
    this.wasRead[site] = 1;
    return this.noisyRates[site];
  }

  read(site: number): FieldReading {
    this.readRate(site);
    return this.uncounted(site);
  }

  /** For scoring and drawing only: what a reading here gives, without counting it. */
  uncounted(site: number): FieldReading {
    return { terms: rowOf(this.grid.terms, this.termCount, site), rate: this.noisyRates[site] };
  }

  placeOf(site: number): Place {
    const { xs, ts } = this.grid;
    return [xs[site % xs.length], ts[Math.floor(site / xs.length)]];
  }

  siteNearest([x, t]: Place): number {
    const { xs, ts } = this.grid;
    const nearest = (values: Float64Array, target: number) =>
      argmax(values.map((value) => -Math.abs(value - target)));
    return nearest(ts, t) * xs.length + nearest(xs, x);
  }
}
