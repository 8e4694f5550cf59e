// A form is a term on offer: a shape of the catalogue put to particular variables, a term that was typed, or a plain one.
import { mentions, minus, named, namesIn, number, over, substitute, times } from '../expression/build.ts';
import { parseExpression } from '../expression/parse.ts';
import { printExpression } from '../expression/print.ts';
import { type Expression, TIME } from '../expression/syntax.ts';
import { log } from '../numerics/math.ts';
import { remembered } from '../numerics/memo.ts';
import { NEAR_ZERO, WINDOW } from '../thresholds.ts';
import { CATALOGUE, type Domain, type Extent, type Shape, type Trial } from './catalogue.ts';
import type { InnerConstant } from '../law/library.ts';

/** An expression in some inputs and then some inner constants, which many forms may share. */
export interface Template {
  expression: Expression;
  inputs: string[];
  constants: string[];
}

export interface Form {
  /** Tells it from every other form of a search. */
  key: string;
  template: Template;
  /** What stands for each of the template's inputs, and what multiplies the whole. */
  operands: Expression[];
  factor?: Expression;
  /** For each of the template's constants: its name in a library, and where it is tried. */
  constants: (Trial & Pick<InnerConstant, 'name' | 'label' | 'blur'>)[];
  /** Its cost in any equation. A term of the library has the prior's instead. */
  cost: number;
  /** Given for a shape of the catalogue. */
  shape?: Shape;
}

/** A form in a law, with its values. */
export interface Piece {
  form: Form;
  coefficient: number;
  constants: number[];
}

export function termOf({ template, operands, factor, constants }: Form): Expression {
  const core = substitute(template.expression, (name) => {
    const constant = constants[template.constants.indexOf(name)];
    return constant ? named(constant.name) : operands[template.inputs.indexOf(name)];
  });
  return factor ? times(factor, core) : core;
}

const ITSELF: Template = { expression: named('x'), inputs: ['x'], constants: [] };

export const plainForm = remembered((term: Expression): Form => ({
  key: printExpression(term),
  template: ITSELF,
  operands: [term],
  constants: [],
  cost: 0,
}));

const templateOf = remembered(({ expression, constants = {} }: Shape): Template => {
  const parsed = parseExpression(expression);
  return {
    expression: parsed,
    inputs: ['x', 'y'].filter((name) => mentions(parsed, name)),
    constants: Object.keys(constants),
  };
});

/** A symbol, or time, as the data show it. */
export interface Operand extends Extent {
  name: string;
  /** Whether it is an angle in degrees. */
  inDegrees?: boolean;
}

const SUITS: Record<Domain, (extent: Operand) => boolean> = {
  any: () => true,
  signed: ({ low, high, size }) => low < -NEAR_ZERO * size && high > NEAR_ZERO * size,
  // Far from zero, these shapes are straight lines.
  amount: ({ low, size }) => low > -NEAR_ZERO * size && low < (1 - 2 * NEAR_ZERO) * size,
  positive: ({ low, size }) => low > 0 && low < (1 - 2 * NEAR_ZERO) * size,
  angle: ({ low, high, step, inDegrees }) => inDegrees === true || (high - low < 200 && step < 1),
  time: () => false,
};

/**
 * The catalogue's forms for each equation, on the symbols where each shape is defined. Every equation has inner
 * constants of its own.
 */
export function catalogueForms(symbols: Operand[], time: Operand | undefined): (equation: number) => Form[] {
  const varying = symbols.filter(({ low, high }) => high > low);
  const plain = new Map(varying.map(({ name }) => [name, named(name)]));
  // Where the clock starts far from zero, time counts from the first row.
  const origin = time && time.size > 2 * (time.high - time.low) ? time.low : 0;
  const clock = time && { ...time, low: time.low - origin, high: time.high - origin };
  const expressionOf = remembered((operand: Operand) =>
    operand === clock ? minus(named(TIME), number(origin)) : plain.get(operand.name)!,
  );
  const angleOf = remembered((operand: Operand) =>
    operand.inDegrees ? times(number(Math.PI / 180), expressionOf(operand)) : expressionOf(operand),
  );
  const inverseOf = remembered((operand: Operand) => over(number(1), expressionOf(operand)));

  const uses = CATALOGUE.flatMap((shape) => {
    const template = templateOf(shape);
    const suited = shape.domain === 'time' ? (clock ? [clock] : []) : varying.filter(SUITS[shape.domain]);
    const choices =
      template.inputs.length === 1
        ? suited.map((first) => [first])
        : suited.flatMap((first, i) =>
            suited.filter((_, j) => j > i || (j < i && shape.isOrdered)).map((second) => [first, second]),
          );
    return choices.map((chosen) => ({
      shape,
      template,
      chosen,
      trials: Object.values(shape.constants ?? {}).map((trial) => trial(chosen[0])),
    }));
  });

  return (equation) =>
    uses.flatMap(({ shape, template, chosen, trials }) => {
      const own = symbols[equation];
      const isWave = shape.domain === 'angle';
      // Within half a turn, a product with a wave is hardly more than a polynomial in disguise.
      const isSlight =
        isWave && chosen.every(({ low, high, inDegrees }) => !inDegrees && high - low < Math.PI);
      // With many symbols, or a long list of frequencies, only the equation's own variable multiplies a shape.
      const others = varying.filter(
        (each) => each === own || (varying.length <= 4 && shape.domain !== 'time'),
      );
      const factors = [
        undefined,
        ...others.filter((each) => each !== chosen[0] || shape.timesItself).map(expressionOf),
        ...(isWave && chosen.length === 1
          ? others.filter((each) => each !== chosen[0] && SUITS.positive(each)).map(inverseOf)
          : []),
      ];
      const operands = chosen.map(isWave ? angleOf : expressionOf);
      return factors.map((factor, f): Form => {
        const key = `#${CATALOGUE.indexOf(shape)}.${chosen.map((each) => symbols.indexOf(each))}.${factor ? `${namesIn(factor)[0].name}${factor.kind}` : ''}${trials.length > 0 ? `.${equation}` : ''}`;
        return {
          key,
          template,
          operands,
          factor,
          shape,
          constants: trials.map((trial, k) => ({
            ...trial,
            name: `${template.constants[k]}${key}`,
            label: template.constants[k],
            blur: chosen[0].step,
          })),
          // The shape's odds are shared among the variables that it could take, and half as much among its multiples.
          cost:
            shape.cost +
            (isSlight && (f > 0 || chosen.length > 1) ? WINDOW : 0) +
            2 * log((shape.domain === 'time' ? 1 : varying.length) * (f === 0 ? 1 : 2 * varying.length)),
        };
      });
    });
}

/** A typed term with unknown constants. Nothing says what they mean, so they are tried at every size that the data suggest. */
export function typedForm(term: Expression, operands: Operand[]): Form {
  const names = [...new Set(namesIn(term).map(({ name }) => name))];
  const used = operands.filter(({ name }) => names.includes(name));
  const constants = names.filter((name) => !used.some((operand) => operand.name === name));
  const trials = used.flatMap((operand) =>
    CATALOGUE.filter(({ domain }) => (domain === 'time') === (operand.name === TIME)).flatMap((shape) =>
      Object.values(shape.constants ?? {}).flatMap((trial) => trial(operand).starts),
    ),
  );
  const starts = [...new Set([0.5, 1, 1.5, 2, 3, -1, ...trials])].sort((a, b) => a - b);
  return {
    key: printExpression(term),
    template: { expression: term, inputs: used.map(({ name }) => name), constants },
    operands: used.map(({ name }) => named(name)),
    constants: constants.map((name) => ({
      name,
      label: name,
      starts,
      low: -Infinity,
      high: Infinity,
      blur: Math.min(...used.map(({ step }) => step)),
    })),
    cost: 0,
  };
}
