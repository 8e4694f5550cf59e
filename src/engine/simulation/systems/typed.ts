import { quoted } from '../../errors.ts';
import { expand } from '../../expression/expand.ts';
import { parseStatements } from '../../expression/parse.ts';
import { EquationError, type Span, type Statement, TIME } from '../../expression/syntax.ts';
import { Evaluator, Tape } from '../../expression/tape.ts';
import type { Model } from '../../library/model.ts';
import { LIMITS } from '../../limits.ts';
import type { VectorField } from '../../numerics/ode.ts';

/** The names that an expression may use, besides time. */
interface Scope {
  variables: string[];
  parameters: Map<string, number>;
}

/** The span is that of the value, so that a slider can rewrite it in the text. */
export interface Parameter extends Span {
  name: string;
  value: number;
}

export interface TypedSystem {
  variables: string[];
  parameters: Parameter[];
  field: VectorField;
  /** The equations multiplied out. Parameters are written into the terms as numbers. */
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
    .map((statement) => defineParameter(statement, scope));
  const names = namesOf(scope);
  const evaluator = new Evaluator(
    rates.map(({ value }) => value),
    names,
  );
  const { registers } = evaluator;
  registers.set([...scope.parameters.values()], rates.length);
  return {
    variables: scope.variables,
    parameters,
    field(state, rate, time) {
      for (let i = 0; i < rates.length; i++) registers[i] = state[i];
      registers[names.length - 1] = time;
      evaluator.run(rate);
    },
    truth: Object.fromEntries(rates.map((rate) => [rate.name, finiteTerms(rate, scope)])),
  };
}

/** The text with one parameter set to another value. */
export function withParameter(text: string, { from, to }: Parameter, value: number): string {
  return `${text.slice(0, from)}${value}${text.slice(to)}`;
}

function namesOf({ variables, parameters }: Scope): string[] {
  return [...variables, ...parameters.keys(), TIME];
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

function defineParameter(statement: Statement, scope: Scope): Parameter {
  const { name, value: expression } = statement;
  const { 1: value = 0, ...varying } = finiteTerms(statement, scope);
  if (Object.keys(varying).length > 0) {
    throw new EquationError(
      `a parameter cannot depend on a variable. If ${name} changes in time, write ${name}' = …`,
      expression,
    );
  }
  scope.parameters.set(name, value);
  return { name, value, from: expression.from, to: expression.to };
}

function finiteTerms({ value }: Statement, scope: Scope): Record<string, number> {
  // Compiling first points at any name that is not defined.
  new Tape(namesOf(scope)).add(value);
  const summands = expand(value, scope.variables, scope.parameters);
  if (summands.every(({ coefficient }) => Number.isFinite(coefficient))) {
    return Object.fromEntries(summands.map(({ name, coefficient }) => [name, coefficient]));
  }
  throw new EquationError('this is not a finite number. Look for a division by zero.', value);
}
