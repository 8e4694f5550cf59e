// Objections that the law could be of another kind.
import { mentions, namesIn } from '../../expression/build.ts';
import type { Analysis } from '../../likelihood/stateSpace/analyse.ts';
import { boxOf, lawOf, type Searched } from '../../likelihood/stateSpace/searched.ts';
import type { Fit } from '../../likelihood/stateSpace/types.ts';
import { columnsOf } from '../../likelihood/quadratic/quadratic.ts';
import type { Form } from '../../prior/forms.ts';
import { termDegree } from '../../law/library.ts';
import { coefficientCount, equationOf } from '../../law/model.ts';
import { EVEN_LEAD, MOST_UNSURE, PARAMETER_COST } from '../../thresholds.ts';
import { differenceOf, pointsAround } from '../extrapolation.ts';
import type { Objection } from '../types.ts';
import { rivalLaw } from './rivalLaw.ts';

/**
 * Two kinds of rival can be made for any law, and so are left to their prior. One brings in time, of which every
 * single run is a function. The other sets a new shape beside a power of the same variable, to cancel its bend.
 */
function isContrived({ forms, found, problem }: Searched, terms: number[]): boolean {
  const piecesOf = (indices: number[]) =>
    indices.flatMap((index) =>
      index < coefficientCount(problem.space)
        ? { index, form: forms[index % forms.length], equation: equationOf(problem.space, index) }
        : [],
    );
  const [own, theirs] = [piecesOf(found.fit.terms), piecesOf(terms)];
  const isTimed = (pieces: typeof own) => pieces.some(({ form }) => form.shape?.domain === 'time');
  const isBend = ({ shape, operands }: Form, name: string) =>
    !shape && termDegree(operands[0]) > 1 && mentions(operands[0], name);
  return (
    (isTimed(theirs) && !isTimed(own)) ||
    theirs.some(
      ({ index, form, equation }) =>
        form.shape &&
        !found.fit.terms.includes(index) &&
        theirs.some(
          (other) => other.equation === equation && isBend(other.form, namesIn(form.operands[0])[0].name),
        ),
    )
  );
}

/** Several shapes of one variable can be bent to follow any curve. */
export function piled({ searched }: Analysis): Objection | undefined {
  const isPiled = lawOf(searched).some((pieces) => {
    const operands = pieces.flatMap(({ form }) =>
      form.shape && form.shape.domain !== 'time' ? namesIn(form.operands[0])[0].name : [],
    );
    return new Set(operands).size < operands.length;
  });
  return isPiled ? { reason: 'piled' } : undefined;
}

/** A law that fits about as well for its length, whatever the prior thinks of its shapes, and differs beyond the data. */
export function otherLaw(analysis: Analysis): Objection | undefined {
  const { problem, posterior, searched, inLibrary } = analysis;
  const wide = analysis.beyond();
  const law = { space: problem.space, parameters: posterior.coefficients };
  const points = pointsAround(boxOf(searched));
  const scoreOf = (within: Searched, fit: Fit, by: 'score' | 'evidence') =>
    fit[by] - fit.penalty + PARAMETER_COST * columnsOf(within.problem.prior, fit.terms).length;
  const best = wide.found.fit;
  // A rival that keeps every term and adds one has been weighed by its prior already.
  const replacing = wide.rivals.filter(
    ({ terms }) =>
      (terms.length === best.terms.length || best.terms.some((term) => !terms.includes(term))) &&
      !isContrived(wide, terms),
  );
  const close = [
    best,
    ...replacing
      .filter((fit) => scoreOf(wide, fit, 'score') < scoreOf(wide, best, 'score') + EVEN_LEAD)
      .sort((a, b) => a.score - b.score),
  ];
  const rivals = close.map(({ terms, parameters }) => ({ space: wide.problem.space, terms, parameters }));
  const { other } = inLibrary;
  if (
    other &&
    !other.found.patterned &&
    scoreOf(other, other.found.fit, 'evidence') <
      scoreOf(searched, searched.found.fit, 'evidence') + EVEN_LEAD
  ) {
    rivals.push({ space: other.problem.space, ...other.found.fit });
  }
  const rival = rivals.find((each) => differenceOf(law, each, points).share > MOST_UNSURE);
  return rival && { reason: 'other-law', rival: rivalLaw(analysis, rival) };
}
