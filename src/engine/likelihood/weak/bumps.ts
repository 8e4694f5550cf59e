import { alongFirst } from '../../numerics/grid.ts';
import { cos, pow, sin } from '../../numerics/math.ts';
import { fitWeights } from '../../numerics/polynomials.ts';

/** The places at which a bump is integrated. They crowd toward the ends, as the turns of a polynomial do. */
const SITES = 48;
const POINTS_A_BUMP = 2.5;
const BINS_A_BUMP = 3;

/** A few bumps over one axis of a patch: one smooth hill times each of the lowest polynomials. */
export class Bumps {
  readonly count: number;
  /**
   * Entry k, bumps × points, gives the integral of each bump times the k-th derivative of the values. In effect it is
   * the bump's own derivative, as integration by parts has it, corrected to be exact for polynomials on any grid.
   */
  readonly weights: Float64Array[];
  /** The noise of a row is worked out from the field's mean in a few bins. This gives those means, bins × points. */
  readonly binning: Float64Array;
  readonly bins: number;
  private readonly size: number;
  private readonly products = new Map<string, Float64Array>();

  /** `order` is the highest derivative that they will take. */
  constructor(points: Float64Array, most: number, order: number) {
    const size = (this.size = points.length);
    const count = (this.count = Math.min(most, Math.floor(size / POINTS_A_BUMP)));
    const angles = Float64Array.from({ length: SITES }, (_, s) => (Math.PI * (s + 0.5)) / SITES);
    const sites = angles.map((angle) => points[0] + ((points[size - 1] - points[0]) * (1 - cos(angle))) / 2);
    const shapes = new Float64Array(count * SITES).map((_, i) => {
      const angle = angles[i % SITES];
      // The hill is flat enough at its ends that integrating by parts leaves nothing there.
      return pow(sin(angle), 2 * order + 1) * cos(Math.floor(i / SITES) * angle);
    });
    // Past a few times the root of their number, a polynomial through even points swings wildly between them.
    const coefficients = Math.min(size, 2 * order + count + 4, Math.floor(3 * Math.sqrt(size)));
    this.weights = fitWeights(points, coefficients, sites, order).map((atSites) => {
      const byPoint = alongFirst(atSites, SITES, shapes);
      return byPoint.map((_, i) => byPoint[(i % size) * count + Math.floor(i / size)]);
    });
    this.bins = Math.min(size, BINS_A_BUMP * count);
    this.binning = new Float64Array(this.bins * size);
    for (let bin = 0; bin < this.bins; bin++) {
      const [from, to] = [this.edge(bin), this.edge(bin + 1)];
      this.binning.fill(1 / (to - from), bin * size + from, bin * size + to);
    }
  }

  /** Each bin's sum of the products of two derivatives' weights, (bumps × bumps) × bins. */
  product(first: number, second: number): Float64Array {
    const { count, bins, size, weights, products } = this;
    const key = `${first},${second}`;
    if (!products.has(key)) {
      const sums = new Float64Array(count * count * bins).map((_, n) => {
        const [pair, bin] = [Math.floor(n / bins), n % bins];
        const [a, b] = [Math.floor(pair / count) * size, (pair % count) * size];
        let total = 0;
        for (let i = this.edge(bin); i < this.edge(bin + 1); i++)
          total += weights[first][a + i] * weights[second][b + i];
        return total;
      });
      products.set(key, sums);
    }
    return products.get(key)!;
  }

  private edge(bin: number): number {
    return Math.round((bin * this.size) / this.bins);
  }
}

/** The most bumps along time and along each axis of space. A patch has a row for each way to combine them. */
export function bumpCounts(axes: number): number[] {
  return axes === 2 ? [7, 10] : [3, 6, 6];
}
