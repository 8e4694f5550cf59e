import { equationsOf, positionCount } from '../../engine/report/export/equations.ts';
import type { Fitted, FittedField } from '../../worker/data.worker.ts';
import { Panel } from '../kit/Panel.tsx';
import { CoefficientTable } from '../model/CoefficientTable.tsx';
import { Equations } from '../model/Equations.tsx';
import { Rivals } from '../model/Rivals.tsx';
import { ExportMenu } from '../model/ExportMenu.tsx';
import { withoutFlags } from './JobStatus.tsx';
import { Sentence } from './Sentence.tsx';

const MANY_TERMS = 6;

export function ModelPanel({ result }: { result: Fitted | FittedField }) {
  const { space, model, intervals, alternatives, summary } = result;
  const field = 'field' in result;
  const simulation = field ? undefined : result.simulation;
  const { symbols } = space.library;
  const all = equationsOf(result);
  const equations = all.slice(positionCount(space, all));
  const shown = Object.fromEntries(equations.map(({ variable }) => [variable, model[variable]]));
  const termCount = equations.reduce((count, { terms }) => count + terms.length, 0);
  const notes = result.notes.filter((note) => note !== summary);
  return (
    <Panel
      title={result.settled ? 'Equations' : 'Best equations so far'}
      help="The fewest terms that explain the measurements, in your own units. Each coefficient has as many digits as its 95% interval supports."
      className="model-panel"
      actions={<ExportMenu {...{ space, model, intervals, simulation, field }} />}
    >
      <Equations
        model={shown}
        intervals={intervals}
        symbols={symbols}
        field={field}
        small={termCount > MANY_TERMS}
      />
      {termCount > 0 && (
        <div className="table-scroll intervals-scroll" tabIndex={0} role="group" aria-label="Intervals">
          <CoefficientTable model={shown} intervals={intervals} symbols={symbols} field={field} />
        </div>
      )}
      <h3>Rival sets of terms</h3>
      <Rivals alternatives={alternatives} model={model} symbols={symbols} field={field} />
      {notes.length > 0 && (
        <ul className="notes">
          {notes.map((note, i) => (
            <li key={i}>
              <Sentence text={withoutFlags(note)} space={space} />
            </li>
          ))}
        </ul>
      )}
    </Panel>
  );
}
