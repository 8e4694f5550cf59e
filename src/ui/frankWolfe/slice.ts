import type { GramProblem } from '../../engine/numerics/gram.ts';

type Pair = [number, number];

/** Sizes of the misfit's contours, as shares of α. */
const LEVELS = [0.08, 0.2, 0.4, 0.7, 1.1, 1.6];
const ANGLES = Array.from({ length: 161 }, (_, i) => (2 * Math.PI * i) / 160);

/** The two largest coefficients, in the library's order. Among zeros, a true term is the one to watch. */
export function leadingPair(coefficients: number[], truth: number[]): Pair {
  const [a, b] = [...coefficients.keys()].sort(
    (i, j) =>
      Math.abs(coefficients[j]) - Math.abs(coefficients[i]) || Math.abs(truth[j]) - Math.abs(truth[i]),
  );
  return a < b ? [a, b] : [b, a];
}

export function diamond(radius: number) {
  return { x: [radius, 0, -radius, 0, radius], y: [0, radius, 0, -radius, 0] };
}

/** What is left of α for two coefficients, once the others have had their share. */
export function sliceRadius(alpha: number, coefficients: number[], pair: Pair): number {
  const others = coefficients.filter((_, j) => !pair.includes(j));
  return Math.max(0, alpha - others.reduce((total, value) => total + Math.abs(value), 0));
}

/** Ellipses of equal misfit in two coefficients, with the others held where they are. */
export function contours(
  { size, gram, moments }: GramProblem,
  alpha: number,
  coefficients: number[],
  pair: Pair,
) {
  const [pullA, pullB] = pair.map((i) =>
    coefficients.reduce(
      (pull, value, j) => (pair.includes(j) ? pull : pull - gram[i * size + j] * value),
      moments[i],
    ),
  );
  // The columns have unit length, so the overlap is a correlation and the axes are the diagonals.
  const overlap = Math.max(-0.9999, Math.min(0.9999, gram[pair[0] * size + pair[1]]));
  const centre = [pullA - overlap * pullB, pullB - overlap * pullA].map(
    (value) => value / (1 - overlap * overlap),
  );
  const points = LEVELS.flatMap((level) => [
    ...ANGLES.map((angle) => {
      const along = (level * alpha * Math.cos(angle)) / Math.sqrt(2 + 2 * overlap);
      const across = (level * alpha * Math.sin(angle)) / Math.sqrt(2 - 2 * overlap);
      return [centre[0] + along + across, centre[1] + along - across];
    }),
    [null, null],
  ]);
  return { x: points.map(([x]) => x), y: points.map(([, y]) => y) };
}
