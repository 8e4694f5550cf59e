import { quoted } from '../errors.ts';
import { cos, exp, log, pow, sin } from '../numerics/math.ts';
import { EquationError, type Expression, type FunctionName } from './syntax.ts';

/** The names that an expression may use. */
export interface Scope {
  variables: string[];
  parameters: Map<string, number>;
}

export type Formula = (state: Float64Array) => number;

export const FUNCTIONS: Record<FunctionName, (x: number) => number> = {
  sin,
  cos,
  exp,
  log,
  sqrt: Math.sqrt,
  abs: Math.abs,
};

/** Builds closures from the tree, so that typed text is never executed. */
export function compile(expression: Expression, scope: Scope): Formula {
  switch (expression.kind) {
    case 'number':
      return () => expression.value;
    case 'name': {
      const index = scope.variables.indexOf(expression.name);
      if (index >= 0) return (state) => state[index];
      const value = scope.parameters.get(expression.name);
      if (value === undefined) throw unknownName(expression.name, expression);
      return () => value;
    }
    case 'negate': {
      const operand = compile(expression.operand, scope);
      return (state) => -operand(state);
    }
    case 'call': {
      const operand = compile(expression.operand, scope);
      const apply = FUNCTIONS[expression.name];
      return (state) => apply(operand(state));
    }
    case 'binary': {
      const left = compile(expression.left, scope);
      const right = compile(expression.right, scope);
      if (expression.operator === '+') return (state) => left(state) + right(state);
      if (expression.operator === '-') return (state) => left(state) - right(state);
      if (expression.operator === '*') return (state) => left(state) * right(state);
      if (expression.operator === '/') return (state) => left(state) / right(state);
      return (state) => power(left(state), right(state));
    }
  }
}

/** Squares and cubes are nearly all the powers that people type, and multiplying is far quicker. */
function power(base: number, exponent: number): number {
  if (exponent === 2) return base * base;
  return exponent === 3 ? base * base * base : pow(base, exponent);
}

function unknownName(name: string, expression: Expression): EquationError {
  const advice =
    name === 't'
      ? "For time, add the equation t' = 1."
      : `Give it a value, as in ${name} = 1, or an equation, as in ${name}' = 0.`;
  return new EquationError(`${quoted(name)} is not defined. ${advice}`, expression);
}
