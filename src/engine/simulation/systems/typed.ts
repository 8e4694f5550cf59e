import { quoted } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import type { Model } from '../../library/model.ts';
import type { VectorField } from '../../numerics/ode.ts';
import { compile, type Scope } from '../../expression/compile.ts';
import { expandTerms } from '../../expression/expand.ts';
import { parseStatements } from '../../expression/parse.ts';
import { EquationError, type Span, type Statement } from '../../expression/syntax.ts';

/** The span is that of the value, so that a slider can rewrite it in the text. */
export interface Parameter extends Span {
  name: string;
  value: number;
}

export interface TypedSystem {
  variables: string[];
  parameters: Parameter[];
  field: VectorField;
  /** The equations multiplied out. Terms that are not polynomial are spelled as they were typed. */
  truth: Model;
}

/** Reads equations such as `a = 0.1; x' = y; y' = -x - a*y`. A mistake throws an EquationError. */
export function parseSystem(text: string): TypedSystem {
  const statements = parseStatements(text);
  const rates = statements.filter(({ isRate }) => isRate);
  checkNames(statements, rates, text);

  const scope: Scope = { variables: rates.map(({ name }) => name), parameters: new Map([['pi', Math.PI]]) };
  const parameters = statements
    .filter(({ isRate }) => !isRate)
    .map((statement) => defineParameter(statement, scope, text));
  const formulas = rates.map(({ value }) => compile(value, scope));
  return {
    variables: scope.variables,
    parameters,
    field(state, rate) {
      for (let i = 0; i < formulas.length; i++) rate[i] = formulas[i](state);
    },
    truth: Object.fromEntries(rates.map((rate) => [rate.name, finiteTerms(rate, scope, text)])),
  };
}

/** The text with one parameter set to another value. */
export function withParameter(text: string, { from, to }: Parameter, value: number): string {
  return `${text.slice(0, from)}${value}${text.slice(to)}`;
}

function checkNames(statements: Statement[], rates: Statement[], text: string): void {
  if (rates.length === 0) {
    throw new EquationError("there is no equation. Write one like x' = -x.", { from: 0, to: text.length });
  }
  if (rates.length > LIMITS.variables) {
    throw new EquationError(`the limit is ${LIMITS.variables} variables.`, rates[LIMITS.variables]);
  }
  const repeat = statements.find(({ name }, i) => statements.findIndex((other) => other.name === name) < i);
  if (repeat) throw new EquationError(`${quoted(repeat.name)} is defined twice.`, repeat);
}

function defineParameter(statement: Statement, scope: Scope, text: string): Parameter {
  const { name, value: expression } = statement;
  const { 1: value = 0, ...varying } = finiteTerms(statement, scope, text);
  if (Object.keys(varying).length > 0) {
    throw new EquationError(
      `a parameter cannot depend on a variable. If ${name} changes in time, write ${name}' = …`,
      expression,
    );
  }
  scope.parameters.set(name, value);
  return { name, value, from: expression.from, to: expression.to };
}

function finiteTerms({ value }: Statement, scope: Scope, text: string): Record<string, number> {
  // Compiling first points at any name that is not defined.
  compile(value, scope);
  const terms = expandTerms(value, scope, text);
  if (Object.values(terms).every(Number.isFinite)) return terms;
  throw new EquationError('this is not a finite number. Look for a division by zero.', value);
}
