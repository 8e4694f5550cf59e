import { monomial } from '../expression/expand.ts';
import { printExpression } from '../expression/print.ts';
import type { Expression } from '../expression/syntax.ts';
import { powersOf, termDegree, termNames, waves } from '../law/library.ts';
import type { ModelSpace } from '../law/model.ts';
import { remembered } from '../numerics/memo.ts';

/** Beyond this many coefficients of further terms, no products of different symbols are offered. */
const MOST_FURTHER = 160;

/**
 * The space with further terms after its own: the constant, sines and cosines, the next degree and, since
 * symmetry often skips a degree, the pure powers of the one after that (all of it, for a linear library).
 */
export const widerSpace = remembered((space: ModelSpace): ModelSpace => {
  const { variables, library } = space;
  const { symbols, terms } = library;
  // A field's derivatives enter its terms only once.
  const raised = symbols.filter((symbol) => !symbol.startsWith(`${variables[0]}_x`));
  const known = new Set(termNames(library));
  const isNew = (term: Expression) => known.size < known.add(printExpression(term)).size;
  const raise = (lower: Expression[]) =>
    lower.flatMap((term) => {
      const powers = powersOf(term, symbols);
      if (!powers) return [];
      return raised.map((symbol) =>
        monomial(
          symbols,
          powers.map((power, i) => power + Number(symbols[i] === symbol)),
        ),
      );
    });
  const isPure = (term: Expression) => (powersOf(term, symbols)?.filter(Boolean).length ?? 1) <= 1;
  const constant = monomial(symbols, []);
  const further = [constant, ...raise([constant, ...terms])].filter(isNew);
  const isLinear = further.every((term) => termDegree(term) <= 2);
  further.push(
    ...raise(further).filter((term) => (isLinear || isPure(term)) && isNew(term)),
    ...waves(raised).filter(isNew),
  );
  const offered = further.length * variables.length > MOST_FURTHER ? further.filter(isPure) : further;
  return { ...space, library: { ...library, terms: [...terms, ...offered] } };
});
