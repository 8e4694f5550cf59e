import type { Intervals, Model } from '../../engine/library/model.ts';
import { formatNumber } from '../kit/format.ts';
import { Rate, Term } from '../model/Term.tsx';

interface Props {
  model: Model;
  intervals: Intervals;
  truth?: Model;
  field: boolean;
}

export function IntervalTable({ model, intervals, truth, field }: Props) {
  const rows = Object.entries(model).flatMap(([variable, terms]) =>
    Object.entries(terms).map(([term, value]) => ({ variable, term, value })),
  );
  if (rows.length === 0) return <p className="muted small">The model keeps no term yet.</p>;
  return (
    <table className="table intervals">
      <thead>
        <tr>
          <th scope="col">Term</th>
          <th scope="col">Found</th>
          <th scope="col">95% interval</th>
          {truth && <th scope="col">True</th>}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ variable, term, value }) => (
          <tr key={`${variable} ${term}`}>
            <td>
              <Term name={term} /> in <Rate variable={variable} field={field} />
            </td>
            <td>{formatNumber(value, 4)}</td>
            <td>{intervals[variable][term].map((end) => formatNumber(end, 4)).join(' to ')}</td>
            {truth && (
              <td>{formatNumber(Object.hasOwn(truth[variable], term) ? truth[variable][term] : 0, 4)}</td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
