import type { RecordingDrawing } from '../../engine/simulation/recording/drawing.ts';
import { clamp } from '../../engine/numerics/math.ts';
import { formatNumber } from '../kit/format.ts';
import { Panel } from '../kit/Panel.tsx';
import { Rate, Term } from '../model/Term.tsx';

/** One digit more than the interval supports. */
function digitsOf(value: number, reach?: number): number {
  return reach ? clamp(Math.floor(Math.log10(Math.abs(value) / reach)) + 2, 2, 7) : 2;
}

export function CoefficientTable({ drawing: { space, truth, round } }: { drawing: RecordingDrawing }) {
  const { model, intervals, score } = round;
  const rows = space.variables.flatMap((variable) => {
    const real = new Map(Object.entries(truth[variable]));
    const found = new Map(Object.entries(model[variable]));
    return [...new Set([...found.keys(), ...real.keys()])].map((term) => {
      const [low, high] = found.has(term) ? intervals[variable][term] : [];
      const value = found.get(term) ?? 0;
      const reach = low === undefined || high === undefined ? undefined : Math.max(value - low, high - value);
      return { variable, term, real: real.get(term) ?? 0, value, reach };
    });
  });
  return (
    <Panel
      title="4. Compare the coefficients"
      help="Every term that is true or was found. MSE and RMSE average the squared errors over the whole library, as the paper does."
      formula={String.raw`\text{MSE} = \frac1N\sum_{j=1}^N(\hat c_j - c_j)^2,\quad \text{RMSE} = \sqrt{\text{MSE}}`}
    >
      <div className="recording-scroll" tabIndex={0} role="group" aria-label="True and found coefficients">
        <table className="table">
          <thead>
            <tr>
              {['Term', 'True', 'Found', 'Error', '± 95%'].map((column) => (
                <th key={column} scope="col">
                  {column}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ variable, term, real, value, reach }) => (
              <tr key={`${variable} ${term}`}>
                <td>
                  <Term name={term} symbols={space.variables} /> <span className="muted">in</span>{' '}
                  <Rate variable={variable} />
                </td>
                <td>{formatNumber(real, 7)}</td>
                <td>{formatNumber(value, digitsOf(value, reach))}</td>
                <td>{formatNumber(value - real, 2)}</td>
                <td>{reach === undefined ? '–' : formatNumber(reach, 2)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="small muted">
        Over all {space.variables.length * space.library.terms.length} candidate coefficients, the MSE is{' '}
        {formatNumber(score.rmse * score.rmse)} and the RMSE is {formatNumber(score.rmse)}.
      </p>
    </Panel>
  );
}
