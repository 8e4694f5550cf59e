import { InputError } from '../errors.ts';
import { mentions, number, plus, times } from '../expression/build.ts';
import { parseExpression } from '../expression/parse.ts';
import { TIME } from '../expression/syntax.ts';
import { Evaluator } from '../expression/tape.ts';
import { powersOf } from '../law/library.ts';
import { etdrk4, type Stepper } from '../numerics/etdrk4.ts';
import { cos, sin } from '../numerics/math.ts';
import type { Spectral } from '../numerics/spectral.ts';
import { sum } from '../numerics/statistics.ts';
import { FIELD_SYMBOLS, POSITION } from './typed.ts';

type Terms = Record<string, number>;

/** A right-hand side as its linear terms by derivative, the powers of u that are carried along, and the rest. */
function split(terms: Terms) {
  const linear = FIELD_SYMBOLS.map(() => 0);
  const fluxes: [power: number, weight: number][] = [];
  let rest = number(0);
  for (const [name, weight] of Object.entries(terms)) {
    const term = parseExpression(name);
    const powers = powersOf(term, FIELD_SYMBOLS) ?? [];
    if (sum(powers) === 1) linear[powers.indexOf(1)] = weight;
    // uᵖ u_x is the derivative of uᵖ⁺¹ / (p + 1), and so conserves the mean exactly.
    else if (powers[1] === 1 && sum(powers) === powers[0] + 1)
      fluxes.push([powers[0] + 1, weight / (powers[0] + 1)]);
    else rest = plus(rest, times(number(weight), term));
  }
  const order = FIELD_SYMBOLS.findLastIndex((symbol) => mentions(rest, symbol));
  const highest = linear[4] ? 4 : 2;
  if (order < highest && (highest === 4 ? linear[4] > 0 : linear[2] < 0)) {
    throw new InputError(
      `The equation is ill-posed: with that sign on ${FIELD_SYMBOLS[highest]}, the finer a ripple is, the faster it grows, without limit.`,
    );
  }
  return { linear, fluxes, rest, order };
}

/** Steps a field's spectrum by its equation. The linear terms are treated exactly. */
export function fieldStepper(terms: Terms, spectral: Spectral, xs: Float64Array, step: number): Stepper {
  const { linear, fluxes, rest, order } = split(terms);
  const { size, wavenumbers } = spectral;
  const evaluator = new Evaluator([rest], [...FIELD_SYMBOLS, POSITION, TIME]);
  const { registers } = evaluator;
  const hasRest = rest.kind !== 'number' || rest.value !== 0;
  const [u, values] = [new Float64Array(size), new Float64Array(size)];
  const others = new Float64Array(2 * size);

  function nonlinear(spectrum: Float64Array, out: Float64Array, time: number): void {
    spectral.inverse(spectrum, u);
    values.fill(0);
    for (const [power, weight] of fluxes) {
      for (let i = 0; i < size; i++) {
        let flux = weight;
        for (let p = 0; p < power; p++) flux *= u[i];
        values[i] += flux;
      }
    }
    spectral.forward(values, out);
    spectral.differentiate(out);
    if (!hasRest) return;
    const symbols = order > 0 ? spectral.derivatives(spectrum, order) : [u];
    registers[FIELD_SYMBOLS.length + 1] = time;
    for (let i = 0; i < size; i++) {
      for (let k = 0; k < symbols.length; k++) registers[k] = symbols[k][i];
      registers[FIELD_SYMBOLS.length] = xs[i];
      evaluator.run(values, i);
    }
    spectral.forward(values, others);
    for (let i = 0; i < out.length; i++) out[i] += others[i];
  }

  const growth = Float64Array.from({ length: 2 * size }, (_, i) => {
    const k = wavenumbers[i >> 1];
    return linear.reduceRight((total, weight, n) => (n % 2 ? total : weight - total * k * k), 0);
  });
  if (!linear[1] && !linear[3]) return etdrk4(growth, nonlinear, step);

  // Odd derivatives only turn each mode's phase, so the step is taken in a frame that turns with them.
  const turns = [0, step / 2, step].map((time) => {
    const angles = wavenumbers.map((k) => time * k * (linear[1] - linear[3] * k * k));
    return [angles.map(cos), angles.map(sin)];
  });
  function turn(from: Float64Array, to: Float64Array, halves: number, sign: number): void {
    const [cosines, sines] = turns[halves];
    for (let i = 0; i < size; i++) {
      const [real, imaginary, sine] = [from[2 * i], from[2 * i + 1], sign * sines[i]];
      to[2 * i] = real * cosines[i] - imaginary * sine;
      to[2 * i + 1] = real * sine + imaginary * cosines[i];
    }
  }
  const turned = new Float64Array(2 * size);
  let began = 0;
  const inFrame = etdrk4(
    growth,
    (spectrum, out, elapsed) => {
      const halves = Math.round((2 * elapsed) / step);
      turn(spectrum, turned, halves, 1);
      nonlinear(turned, out, began + elapsed);
      turn(out, out, halves, -1);
    },
    step,
  );
  return (spectrum, time) => {
    began = time;
    inFrame(spectrum, 0);
    turn(spectrum, spectrum, 2, 1);
  };
}
