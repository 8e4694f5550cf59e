import type { Model } from '../../engine/library/model.ts';
import { formatChance } from '../../engine/report/percent.ts';
import { Rate, Term } from './Term.tsx';

interface Props {
  alternatives: readonly { model: Model; probability: number }[];
  /** The chosen model, from which each rival is told apart. */
  model: Model;
  symbols?: readonly string[];
  field?: boolean;
}

function termsOnlyIn(model: Model, other: Model): [variable: string, term: string][] {
  return Object.entries(model).flatMap(([variable, terms]) =>
    Object.keys(terms)
      .filter((term) => !Object.hasOwn(other[variable] ?? {}, term))
      .map((term): [string, string] => [variable, term]),
  );
}

/** The leading sets of terms, each as its difference from the chosen model. */
export function Rivals({ alternatives, model, symbols = [], field }: Props) {
  if (alternatives.length === 0) return <p className="muted small">There are no rival models to show.</p>;
  const names = [...Object.keys(model), ...symbols];
  return (
    <ol className="rivals">
      {alternatives.map((rival, i) => {
        const changes = [
          ...termsOnlyIn(rival.model, model).map((place) => ['with', ...place]),
          ...termsOnlyIn(model, rival.model).map((place) => ['without', ...place]),
        ];
        return (
          <li key={i}>
            <span className="rival-share">
              <span style={{ width: `${100 * rival.probability}%` }} />
              <b>{formatChance(rival.probability)}</b>
            </span>
            <span className="rival-changes">
              {changes.length === 0 && 'The model shown'}
              {changes.map(([how, variable, term], j) => (
                <span key={j}>
                  {how} <Term name={term} symbols={names} /> in <Rate variable={variable} field={field} />
                  {j < changes.length - 1 && ','}
                </span>
              ))}
            </span>
          </li>
        );
      })}
    </ol>
  );
}
