import { rowOf } from './arrays.ts';
import { dot } from './statistics.ts';

/**
 * The first `count` polynomials that are orthonormal over ascending points, by their three-term recurrence.
 * Entry k holds their k-th derivatives at the `sites`, count × sites.
 */
export function orthonormalPolynomials(
  points: Float64Array,
  count: number,
  sites = points,
  order = 0,
): Float64Array[] {
  const size = points.length;
  const half = (points[size - 1] - points[0]) / 2;
  const places = Float64Array.from([...points, ...sites], (place) => (place - points[0]) / half - 1);
  const width = places.length;
  const tables = Array.from({ length: order + 1 }, () => new Float64Array(count * width));
  tables[0].fill(1 / Math.sqrt(size), 0, width);
  for (let m = 1, norm = 0; m < count; m++) {
    const [last, older] = [(m - 1) * width, Math.max(0, m - 2) * width];
    let centre = 0;
    for (let i = 0; i < size; i++) centre += places[i] * tables[0][last + i] * tables[0][last + i];
    tables.forEach((table, k) => {
      for (let i = 0; i < width; i++) {
        const carried = k > 0 ? (k * tables[k - 1][last + i]) / half : 0;
        table[m * width + i] = (places[i] - centre) * table[last + i] - norm * table[older + i] + carried;
      }
    });
    const values = tables[0].subarray(m * width, m * width + size);
    norm = Math.sqrt(dot(values, values));
    for (const table of tables) for (let i = 0; i < width; i++) table[m * width + i] /= norm;
  }
  return tables.map((table) => {
    const atSites = new Float64Array(count * sites.length);
    for (let m = 0; m < count; m++) atSites.set(rowOf(table, width, m).subarray(size), m * sites.length);
    return atSites;
  });
}

/**
 * Weights on values at the points. Entry k, sites × points, gives the k-th derivative at each site of the
 * least-squares polynomial with `count` coefficients.
 */
export function fitWeights(
  points: Float64Array,
  count: number,
  sites: Float64Array,
  order = 0,
): Float64Array[] {
  const [atPoints] = orthonormalPolynomials(points, count);
  const size = points.length;
  return orthonormalPolynomials(points, count, sites, order).map((atSites) => {
    const weights = new Float64Array(sites.length * size);
    for (let s = 0; s < sites.length; s++) {
      for (let m = 0; m < count; m++) {
        const value = atSites[m * sites.length + s];
        for (let i = 0; i < size; i++) weights[s * size + i] += value * atPoints[m * size + i];
      }
    }
    return weights;
  });
}

/** Writes the weights of the divided difference over the points, which is zero for any polynomial of lower degree. */
export function differenceWeights(points: Float64Array, weights: Float64Array): void {
  const span = points[points.length - 1] - points[0];
  for (let i = 0; i < points.length; i++) {
    let product = 1;
    for (let j = 0; j < points.length; j++) if (j !== i) product *= (points[i] - points[j]) / span;
    weights[i] = 1 / product;
  }
}
