import { Fragment } from 'react';
import { termNames } from '../../engine/law/library.ts';
import type { ModelSpace } from '../../engine/law/model.ts';
import { leftSide } from '../../engine/report/print.ts';
import { Rate, Term } from './Term.tsx';

const anyOf = (names: string[]) =>
  names
    .toSorted((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
    .join('|');

interface Props {
  text: string;
  space: ModelSpace;
}

/** One of the engine's sentences, with each "x*y in x'" typeset. */
export function Sentence({ text, space }: Props) {
  const { variables, library, field, map } = space;
  const sides = variables.map((variable) => leftSide(space, variable));
  const mention = new RegExp(` (?:(${anyOf(termNames(library))}) )?in (${anyOf(sides)})`);
  // Splitting gives words, a term and a left side in turn.
  const pieces: (string | undefined)[] = text.split(mention);
  return pieces.map((piece, i) => (
    <Fragment key={i}>
      {i % 3 === 0 && piece!.replace(/ -(?=\d)/g, ' −')}
      {i % 3 === 1 && piece && (
        <>
          {' '}
          <Term name={piece} symbols={library.symbols} />
        </>
      )}
      {i % 3 === 2 && (
        <>
          {' '}
          in <Rate variable={variables[sides.indexOf(piece!)]} field={field} map={map} />
        </>
      )}
    </Fragment>
  ));
}
