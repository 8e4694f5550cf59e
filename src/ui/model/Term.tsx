import './model.css';
import { createElement, Fragment, type ReactNode } from 'react';
import { named, over, times } from '../../engine/expression/build.ts';
import { type Notation, writeExpression } from '../../engine/expression/print.ts';
import type { Expression } from '../../engine/expression/syntax.ts';
import { delaysIn } from '../../engine/law/delays.ts';
import { splitPrimes } from '../../engine/law/order.ts';
import { leftSide } from '../../engine/report/print.ts';
import { isLetter, isTight, readTerm, symbolText } from './termParts.ts';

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
  const derivative = /^(.+)_(t{1,2}|[xyz]{1,4})$/.exec(name);
  if (derivative) {
    return (
      <>
        <bdi>{derivative[1]}</bdi>
        <sub>
          <var>{derivative[2]}</var>
        </sub>
      </>
    );
  }
  if (!isLetter(name)) return <bdi>{name}</bdi>;
  // The maths font's prime sits on the baseline, as TeX's does.
  const { base, primes } = splitPrimes(symbolText(name));
  return (
    <>
      <var>{base}</var>
      {primes > 0 && <sup>{'′'.repeat(primes)}</sup>}
    </>
  );
}

/** Only signs and numbers come here as bare strings, so a name keeps its hyphens. */
const join = (...parts: ReactNode[]): ReactNode =>
  createElement(
    Fragment,
    null,
    ...parts.map((part) => (typeof part === 'string' ? part.replace('-', '−') : part)),
  );

const TYPESET: Omit<Notation<ReactNode>, 'name' | 'times'> = {
  number: String,
  call(name, operand) {
    if (name === 'abs') return <span className="function">|{operand}|</span>;
    if (name === 'sqrt')
      return (
        <span className="root">
          √<span>{operand}</span>
        </span>
      );
    return (
      <span className="function">
        {name}({operand})
      </span>
    );
  },
  power: (base, exponent) => join(base, <sup>{exponent}</sup>),
  fraction: (above, below) => (
    <span className="fraction">
      <span>{above}</span>
      <span className="sr-only"> over </span>
      <span>{below}</span>
    </span>
  ),
  space: '\u202f',
};

/** No column has an empty name, so that can stand for the coefficient. */
const COEFFICIENT = '';

/** A fraction takes its coefficient above the line, or it would read as a mixed number. */
function withCoefficient(term: Expression): Expression {
  const isFraction = term.kind === 'binary' && term.operator === '/';
  return isFraction ? over(withCoefficient(term.left), term.right) : times(named(COEFFICIENT), term);
}

interface Props {
  /** The term's key. */
  name: string;
  symbols?: readonly string[];
  coefficient?: ReactNode;
}

/** Any term, typeset from text nodes alone, so that no name can become markup. */
export function Term({ name, symbols = [], coefficient }: Props) {
  const bare = readTerm(name, symbols);
  const term = coefficient ? withCoefficient(bare) : bare;
  const isShort = (text: string) =>
    text === COEFFICIENT || isLetter(text) || /^\p{L}_[a-z]{1,4}$/u.test(text);
  const notation: Notation<ReactNode> = {
    ...TYPESET,
    name: (text) => (text === COEFFICIENT ? coefficient : <Name name={text} />),
    // Set tight, x·x(t − 1) would read as a function called xx.
    times:
      isTight(term, isShort) && delaysIn(term).length === 0 ? (
        ''
      ) : (
        <span className="times">
          ·<wbr />
        </span>
      ),
  };
  return <span className="math">{writeExpression(term, notation, join)}</span>;
}

/** What the left sides of a model are. By default they are the rates of an ODE. */
export interface Sides {
  field?: boolean;
  map?: boolean;
}

/** The left side of a variable's equation. */
export function Rate({ variable, field, map }: Sides & { variable: string }) {
  if (map) {
    return (
      <span className="math">
        next <Name name={variable} />
      </span>
    );
  }
  if (field) return <Term name={leftSide({ field }, variable)} />;
  const { base: name, primes } = splitPrimes(variable);
  const order = primes > 0 && <sup>{primes + 1}</sup>;
  return (
    <span className="math">
      d{order}
      {isLetter(name) ? (
        <Name name={name} />
      ) : (
        <>
          (<bdi>{name}</bdi>)
        </>
      )}
      /d<var>t</var>
      {order}
    </span>
  );
}
