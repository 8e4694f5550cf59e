import { InputError } from '../errors.ts';

/** Where something stands in the typed text, as character offsets. */
export interface Span {
  from: number;
  to: number;
}

export const FUNCTION_NAMES = ['sin', 'cos', 'exp', 'log', 'sqrt', 'abs'] as const;
export type FunctionName = (typeof FUNCTION_NAMES)[number];
export type Operator = '+' | '-' | '*' | '/' | '^';

export type Expression = Span &
  (
    | { kind: 'number'; value: number }
    | { kind: 'name'; name: string }
    | { kind: 'negate'; operand: Expression }
    | { kind: 'call'; name: FunctionName; operand: Expression }
    | { kind: 'binary'; operator: Operator; left: Expression; right: Expression }
  );

/** `x' = …` is a rate, and `a = …` a parameter. The span is the name's. */
export interface Statement extends Span {
  name: string;
  isRate: boolean;
  value: Expression;
}

/** A mistake in typed equations, with the place to point at. */
export class EquationError extends InputError {
  readonly problem: string;
  readonly span: Span;

  constructor(problem: string, { from, to }: Span) {
    super(`In the equations, at character ${from + 1}: ${problem}`);
    this.problem = problem;
    this.span = { from, to };
  }
}
