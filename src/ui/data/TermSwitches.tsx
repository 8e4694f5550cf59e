import type { FitResult } from '../../engine/report/types.ts';
import { attempt } from '../../engine/errors.ts';
import { mentions } from '../../engine/expression/build.ts';
import { termNames } from '../../engine/law/library.ts';
import type { ModelSpace } from '../../engine/law/model.ts';
import { highestDerivatives } from '../../engine/law/order.ts';
import { isListed, typedTermsOf, withOptions } from '../../engine/savedWork/options.ts';
import { changeWork, useDataWork, useIsLocked } from '../../state/dataWork.ts';
import { Button } from '../kit/Button.tsx';
import { Panel } from '../kit/Panel.tsx';
import { Rate, Term } from '../model/Term.tsx';
import { valueIn } from '../model/termParts.ts';

interface Props {
  space: ModelSpace;
  /** The order that `space` was laid out for. */
  order: number;
  result?: Pick<FitResult, 'model' | 'inclusion'>;
  /** The inputs of `space`, if the work does not have them all yet. */
  inputs?: string[];
}

export function TermSwitches({ space, order, result, inputs }: Props) {
  const { field } = space;
  const work = useDataWork((state) => state.work);
  const { switchedOff, fit, terms: typed } = work;
  const disabled = useIsLocked();
  const listed = attempt(() => typedTermsOf({ fit, terms: typed }, space));
  const variables = highestDerivatives(space.variables, order).filter(
    (variable) => typeof listed === 'string' || !isListed(listed, space, order, variable),
  );
  // A field's result also lists the profiles that were found, which cannot be switched one by one.
  const places = field
    ? space.library.symbols.filter((name) => !name.includes('_') && !space.variables.includes(name))
    : [];
  const terms = termNames(space.library).filter(
    (_, j) => !places.some((name) => mentions(space.library.terms[j], name)),
  );

  function set(variable: string, changed: string[], isOn: boolean) {
    const others = switchedOff.filter((off) => off.variable !== variable || !changed.includes(off.term));
    changeWork({
      read: withOptions(work, { inputs }).read,
      switchedOff: isOn ? others : [...others, ...changed.map((term) => ({ variable, term }))],
    });
  }

  return (
    <Panel
      title="Terms allowed"
      help="Each equation chooses among these terms. The number is how likely the term is to belong, given the data."
    >
      <p className="muted small">
        Switch off any term that you know cannot belong. Filled ones are in the model.
        {fit.automatic
          ? ` ${field ? 'Terms that vary in space' : 'Other kinds of term'} are tried as well.`
          : typed?.trim() && ' An equation whose terms you typed uses only those.'}
      </p>
      {variables.map((variable) => {
        const off = switchedOff.filter((entry) => entry.variable === variable).map(({ term }) => term);
        const allOn = !terms.some((term) => off.includes(term));
        return (
          <div key={variable} className="term-row" role="group" aria-label={`Terms of ${variable}'`}>
            <div className="term-row-head">
              <Rate variable={variable} field={field} map={space.map} />
              <Button variant="quiet" disabled={disabled} onClick={() => set(variable, terms, !allOn)}>
                {allOn ? 'All off' : 'All on'}
              </Button>
            </div>
            <div className="term-switches">
              {terms.map((term) => {
                const isOn = !off.includes(term);
                const chance = Math.round(100 * (valueIn(result?.inclusion, variable, term) ?? 0));
                const isKept = isOn && valueIn(result?.model, variable, term) !== undefined;
                return (
                  <label key={term} className={isKept ? 'choice kept' : 'choice'}>
                    <input
                      type="checkbox"
                      aria-label={`${term} in ${variable}'`}
                      checked={isOn}
                      disabled={disabled}
                      onChange={() => set(variable, [term], !isOn)}
                    />
                    <Term name={term} symbols={space.library.symbols} />
                    <small>{!isOn ? 'off' : result ? `${chance}%` : 'on'}</small>
                  </label>
                );
              })}
            </div>
          </div>
        );
      })}
    </Panel>
  );
}
