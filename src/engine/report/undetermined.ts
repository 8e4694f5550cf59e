// Constants that the data cannot fix, and the combinations of them that they can.
import type { Analysis } from '../fit/likelihood/analyse.ts';
import { listed } from '../limits.ts';
import { quadraticForm } from '../numerics/arrays.ts';
import { sum } from '../numerics/statistics.ts';
import { briefNumber, describeTerm } from './wording.ts';

/** Every combination is tried, so only this many constants take part. */
const MOST_COMBINED = 6;

/** Such as `a*b = 0.5 ± 0.01`: the shortest products, ratios, sums and differences that are known to half their size. */
function fixedCombinations(analysis: Analysis): string[] {
  const { undetermined, covariance } = analysis.bounds();
  const { coefficients, best } = analysis.posterior;
  const indices = undetermined.slice(0, MOST_COMBINED);
  const lengthOf = (signs: number[]) => sum(signs.map(Math.abs));
  const mixes = indices
    .reduce<number[][]>((all) => all.flatMap((signs) => [0, 1, -1].map((sign) => [...signs, sign])), [[]])
    .filter((signs) => lengthOf(signs) > 1 && signs.find(Boolean) === 1)
    .sort((a, b) => lengthOf(a) - lengthOf(b));
  const covered = new Set<number>();
  return mixes.flatMap((signs) => {
    const used = indices.filter((_, n) => signs[n]);
    const signOf = (index: number) => signs[indices.indexOf(index)] ?? 0;
    const product = used.reduce(
      (total, index) => (signOf(index) > 0 ? total * coefficients[index] : total / coefficients[index]),
      1,
    );
    const forms = [
      {
        value: product,
        joins: ['*', '/'],
        slope: (index: number) => (signOf(index) * product) / coefficients[index] || 0,
      },
      {
        value: sum(used.map((index) => signOf(index) * coefficients[index])),
        joins: [' + ', ' - '],
        slope: signOf,
      },
    ].map((form) => ({
      ...form,
      reach: Math.sqrt(
        Math.max(
          0,
          quadraticForm(covariance, best.columns.length, Float64Array.from(best.columns, form.slope), 0),
        ),
      ),
    }));
    const fixed = forms.find(({ value, reach }) => reach < Math.abs(value) / 2);
    if (!fixed || used.every((index) => covered.has(index))) return [];
    used.forEach((index) => covered.add(index));
    const text = used
      .map(
        (index, n) =>
          (n === 0 ? '' : fixed.joins[Number(signOf(index) < 0)]) +
          describeTerm(analysis.problem.space, index),
      )
      .join('');
    return `${text} = ${briefNumber(fixed.value)} ± ${briefNumber(fixed.reach, 2)}`;
  });
}

export function describeUndetermined(analysis: Analysis): string[] {
  const fixed = fixedCombinations(analysis);
  return fixed.length > 0 ? [`Of the undetermined constants, the data fix only ${listed(fixed)}.`] : [];
}
