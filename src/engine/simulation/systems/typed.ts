import { InputError, quoted } from '../../errors.ts';
import { namesIn } from '../../expression/build.ts';
import { expand } from '../../expression/expand.ts';
import { parseExpression, parseStatements } from '../../expression/parse.ts';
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

export const FIELD_SYMBOLS = ['u', 'u_x', 'u_xx', 'u_xxx', 'u_xxxx'];
export const POSITION = 'x';

/** Whether the text is of a field, as `u_t = u_xx` is. Beside an ordinary equation, `k_t = 2` is a parameter. */
export function isFieldText(text: string): boolean {
  const code = text.replace(/#.*/g, '');
  return /_t+\s*=/.test(code) && !/(['’′]|\/\s*dt)\s*=/.test(code);
}

function inField(statement: Statement): Statement {
  const { name, value } = statement;
  const stranger = namesIn(value).find(
    (each) => /^u_[a-z]+$/.test(each.name) && !FIELD_SYMBOLS.includes(each.name),
  );
  if (stranger)
    throw new EquationError(
      `the derivatives that can be used are ${FIELD_SYMBOLS.slice(1).join(', ')}.`,
      stranger,
    );
  if (name === 'u_t') return { ...statement, name: 'u', isRate: true };
  if (!/_t+$/.test(name) && ![...FIELD_SYMBOLS, POSITION].includes(name)) return statement;
  throw new EquationError(
    'a typed field has one equation, of the first order in time, such as u_t = u_xx - u*u_x.',
    statement,
  );
}

/** A field's start, from an expression in x. It may use the parameters of the `equations`. */
export function parseInitial(text: string, equations: string): (x: number) => number {
  const values = [...parseSystem(equations).parameters, { name: 'pi', value: Math.PI }];
  try {
    const evaluator = new Evaluator([parseExpression(text)], [POSITION, ...values.map(({ name }) => name)]);
    evaluator.registers.set(
      values.map(({ value }) => value),
      1,
    );
    const out = new Float64Array(1);
    return (x) => {
      evaluator.registers[0] = x;
      evaluator.run(out);
      return out[0];
    };
  } catch (error) {
    if (!(error instanceof EquationError)) throw error;
    throw new InputError(
      `initial must be an expression in x, but at character ${error.span.from + 1}: ${error.problem}`,
    );
  }
}

/** Reads equations such as `a = 0.1; x' = y; y' = -x - a*y`, or a field's. A mistake throws an EquationError. */
export function parseSystem(text: string): TypedSystem {
  const isField = isFieldText(text);
  const statements = parseStatements(text).map((statement) => (isField ? inField(statement) : statement));
  const rates = statements.filter(({ isRate }) => isRate);
  checkNames(statements, rates, text);

  const variables = rates.map(({ name }) => name);
  const scope: Scope = {
    variables: isField ? [...FIELD_SYMBOLS, POSITION] : variables,
    parameters: new Map([['pi', Math.PI]]),
  };
  const parameters = statements
    .filter(({ isRate }) => !isRate)
    .map((statement) => defineParameter(statement, scope));
  const names = namesOf(scope);
  const evaluator = new Evaluator(
    rates.map(({ value }) => value),
    names,
  );
  const { registers } = evaluator;
  registers.set([...scope.parameters.values()], scope.variables.length);
  return {
    variables,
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
