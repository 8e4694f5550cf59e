import { formatCoefficient } from '../../engine/report/print.ts';
import type { FitResult } from '../../engine/report/types.ts';
import { describeGain } from '../../engine/report/wording.ts';
import { Rate, Term } from '../model/Term.tsx';

/** The further terms of an approximate law, each with what it gains. */
export function Corrections({
  corrections = [],
  rmse,
  space,
  units,
}: Pick<FitResult, 'corrections' | 'rmse' | 'space' | 'units'>) {
  if (corrections.length === 0) return null;
  return (
    <>
      <h3>Small corrections</h3>
      <ul className="notes">
        {corrections.map((correction) => {
          const { variable, term, coefficient } = correction;
          const size = formatCoefficient(coefficient, [0, Math.abs(coefficient) / 5]).replace('-', '−');
          return (
            <li key={`${variable} ${term}`}>
              <Term name={term} symbols={space.library.symbols} coefficient={size} /> in{' '}
              <Rate variable={variable} map={space.map} />:{' '}
              {describeGain({ rmse, units, corrections }, correction)}
            </li>
          );
        })}
      </ul>
    </>
  );
}
