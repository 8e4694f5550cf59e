// A delayed value x(t − d) is read from the past, and acts as an input does. To have a derivative by its lag, it is
// written to first order about the lag in force:
//
//   x(t − d) = value + slope · (lag in force − d)
import { mentions, minus, named, namesIn, nodesIn, plus, rewrite, times } from '../expression/build.ts';
import { printExpression } from '../expression/print.ts';
import { EquationError, type Expression, TIME } from '../expression/syntax.ts';
import { valueAt } from '../expression/tape.ts';
import { remembered } from '../numerics/memo.ts';
import type { Law } from './law.ts';

/** What the symbols were at earlier times. */
export interface Past {
  at(name: string, time: number): number;
  /** The typical time between rows. */
  step: number;
}

export interface Delay {
  name: string;
  lag: Expression;
  /** The names that stand for its value, its slope and the lag in force. They take three registers, in that order. */
  standIns: string[];
}

function delayOf(node: Expression): Delay | undefined {
  if (node.kind !== 'binary' || node.operator !== 'delay' || node.left.kind !== 'name') return undefined;
  const standIns = ['value', 'slope', 'lag'].map((part) => `${part} of ${printExpression(node)}`);
  return { name: node.left.name, lag: node.right, standIns };
}

export const delaysIn = remembered((expression: Expression) =>
  nodesIn(expression).flatMap((node) => delayOf(node) ?? []),
);

/** Only what was `measured` has a past, and a lag must not change with the `symbols` or with time. */
export function checkDelays(expression: Expression, measured: string[], symbols: string[]): void {
  for (const node of nodesIn(expression)) {
    if (node.kind !== 'binary' || node.operator !== 'delay') continue;
    const { left, right } = node;
    if (left.kind !== 'name' || !measured.includes(left.name))
      throw new EquationError(
        'only a measured variable or an input can be delayed. To multiply, write *.',
        node,
      );
    const names = namesIn(right).map(({ name }) => name);
    if (
      names.some((name) => name === TIME || symbols.includes(name)) ||
      (names.length === 0 && !(valueAt(right) > 0))
    )
      throw new EquationError(
        `a delay must be a positive number or a constant, as in ${left.name}(t - 2).`,
        node,
      );
  }
}

/** The expression in the stand-ins of its delays. */
export function withStandIns(expression: Expression): Expression {
  if (delaysIn(expression).length === 0) return expression;
  return rewrite(expression, (node) => {
    const delay = delayOf(node);
    if (!delay) return undefined;
    const [value, slope, inForce] = delay.standIns.map(named);
    return plus(value, times(slope, minus(inForce, delay.lag)));
  });
}

/** The expression as it would be if every lag were zero. */
export function withoutDelays(expression: Expression): Expression {
  return rewrite(expression, (node) => (node.kind === 'binary' && delayOf(node) ? node.left : undefined));
}

/** A law's delays, each once, with the time that each looks back by. */
export function lagsOf({ frame, terms, constants, values }: Law): (Delay & { time: number })[] {
  const delays = terms.concat(frame.given).flatMap(({ expression }) => delaysIn(expression));
  if (delays.length === 0) return [];
  const known = new Map(constants.map(({ name }, k) => [name, values[terms.length + k]]));
  const distinct = new Map(delays.map((delay) => [delay.standIns[0], delay]));
  return Array.from(distinct.values(), (delay) => ({ time: valueAt(delay.lag, known), ...delay }));
}

/** The times by which a law looks back at its own variables. */
export const variableLags = (law: Law): number[] =>
  lagsOf(law).flatMap(({ name, time }) => (law.frame.variables.includes(name) ? time : []));

/** Whether a term that was found for a rate holds time. */
export const isTimed = ({ terms, frame }: Law): boolean =>
  terms.some(({ equation, expression }) => equation < frame.variables.length && mentions(expression, TIME));

/** Whether the terms that were found need only the present state and the inputs: neither time, nor a variable's past. */
export function isAutonomous(law: Law): boolean {
  const hasClock = !law.frame.symbols.includes(TIME) && isTimed(law);
  return !hasClock && variableLags(law).length === 0;
}

/** A secant stands for the slope, since a switched input has none. Only a derivative by the lag needs it. */
export function slopeIn(past: Past, name: string, time: number): number {
  return (past.at(name, time + past.step / 2) - past.at(name, time - past.step / 2)) / past.step;
}
