import './model.css';
import { fieldRate } from '../../engine/report/print.ts';
import { isLetter, symbolText, termParts } from './termParts.ts';

function Name({ name }: { name: string }) {
  const indexed = /^(\p{L})(?:_([a-z]{1,4}|\d+)|(\d+))$/u.exec(name);
  if (indexed) {
    return (
      <>
        <var>{indexed[1]}</var>
        <sub>{/\d/.test(name) ? (indexed[2] ?? indexed[3]) : <var>{indexed[2]}</var>}</sub>
      </>
    );
  }
  if (!isLetter(name)) return <bdi>{name}</bdi>;
  // The maths font's prime sits on the baseline, as TeX's does.
  return (
    <>
      <var>{symbolText(name).replace("'", '')}</var>
      {name.endsWith("'") && <sup>′</sup>}
    </>
  );
}

/** A library term, typeset from text nodes alone, so that no name can become markup. */
export function Term({ name, symbols = [] }: { name: string; symbols?: readonly string[] }) {
  const parts = termParts(name, symbols);
  const tight = parts.every(
    ({ kind, text }) => kind !== 'symbol' || isLetter(text) || /^\p{L}_[a-z]{1,4}$/u.test(text),
  );
  return (
    <span className="math">
      {parts.map(({ kind, text }, i) => {
        if (kind === 'symbol') return <Name key={i} name={text} />;
        if (kind === 'power') return <sup key={i}>{text}</sup>;
        if (kind === 'times')
          return tight && parts[i + 1]?.kind === 'symbol' ? (
            ''
          ) : (
            <span key={i} className="times">
              ·<wbr />
            </span>
          );
        return text;
      })}
    </span>
  );
}

/** The left side of a variable's equation. */
export function Rate({ variable, field }: { variable: string; field?: boolean }) {
  if (field) return <Term name={fieldRate(variable)} />;
  const letter = /^(\p{L})(\d*)('?)$/u.exec(symbolText(variable));
  if (!letter) {
    return (
      <span className="math">
        <bdi>{variable.replace(/'$/, '')}</bdi>
        <sup>{variable.endsWith("'") ? '′′' : '′'}</sup>
      </span>
    );
  }
  const [, base, index, prime] = letter;
  return (
    <span className="math">
      <var className={/[A-Zbdfhklθβδλ]/.test(base) ? 'dotted tall' : 'dotted'} data-dots={prime ? '¨' : '˙'}>
        {base}
      </var>
      {index && <sub>{index}</sub>}
    </span>
  );
}
