import { hasJump, isNumber, namesIn } from '../expression/build.ts';
import { execute, type Program, Tape } from '../expression/tape.ts';
import { remembered } from '../numerics/memo.ts';
import type { VectorField } from '../numerics/ode.ts';
import { guarded, type Library, namesOf, slopeOf } from './library.ts';
import { constantValues, type ModelSpace } from './model.ts';

/** A library on one tape: each term's register, and those of its derivatives by the names that it holds. */
const compiled = remembered((library: Library) => {
  const names = namesOf(library);
  const tape = new Tape(names);
  const blurOf = (name: string) => library.constants.find((constant) => constant.name === name)?.blur;
  const terms = library.terms.map(guarded).map((term) => {
    const used = [...new Set(namesIn(term).map(({ name }) => name))];
    const isTime = (name: string) => names.indexOf(name) === names.length - 1;
    return {
      register: tape.add(term),
      isAbrupt: used.some(isTime) || hasJump(term),
      slopes: used.flatMap((name) => {
        const slope = slopeOf(term, name, blurOf(name));
        return isNumber(slope, 0) || isTime(name)
          ? []
          : [{ by: names.indexOf(name), register: tape.add(slope) }];
      }),
    };
  });
  return { tape, terms };
});

/** Sums of registers: entry n adds `weights[n]` times register `sources[n]` to place `targets[n]`. */
class Sums {
  readonly targets: number[] = [];
  readonly sources: number[] = [];
  /** Made from a fraction, so that the engine stores every such list in one way. */
  readonly weights: number[] = [0.5].slice(1);

  add(target: number, source: number, weight: number): void {
    this.targets.push(target);
    this.sources.push(source);
    this.weights.push(weight);
  }

  /** Overwrites `size` places of `out`, from `to`. */
  write(registers: Float64Array, out: Float64Array, to: number, size: number): void {
    const { targets, sources, weights } = this;
    for (let i = 0; i < size; i++) out[to + i] = 0;
    for (let n = 0; n < targets.length; n++) out[to + targets[n]] += weights[n] * registers[sources[n]];
  }
}

/** A model's rates, with their derivatives by the state and by the parameters `columns`. */
export class Dynamics {
  /** The caller writes the state here, then the inputs, and time at `timeRegister`. */
  readonly registers: Float64Array;
  readonly timeRegister: number;
  /** For each derivative of a rate by a parameter that is not always zero: its equation, and its place in `columns`. */
  readonly driveEquations: number[] = [];
  readonly driveColumns: number[] = [];
  /** Whether the rates can change while the state hardly does: with time, or at a jump. */
  readonly isAbrupt: boolean = false;
  private readonly size: number;
  private readonly rates = new Sums();
  private readonly jacobian = new Sums();
  private readonly drives = new Sums();
  private readonly forRates: Program;
  private readonly forAll: Program;

  constructor(space: ModelSpace, parameters: ArrayLike<number>, columns: number[] = []) {
    const { tape, terms } = compiled(space.library);
    const size = (this.size = space.variables.length);
    const symbols = space.library.symbols.length;
    const coefficients = size * terms.length;
    const drive = (equation: number, column: number, register: number, weight: number) => {
      this.drives.add(this.driveColumns.length, register, weight);
      this.driveEquations.push(equation);
      this.driveColumns.push(column);
    };
    columns.forEach((index, column) => {
      if (index < coefficients)
        drive(Math.floor(index / terms.length), column, terms[index % terms.length].register, 1);
    });
    for (let index = 0; index < coefficients; index++) {
      const weight = parameters[index];
      if (weight === 0) continue;
      const equation = Math.floor(index / terms.length);
      const { register, slopes, isAbrupt } = terms[index % terms.length];
      this.isAbrupt ||= isAbrupt;
      this.rates.add(equation, register, weight);
      for (const slope of slopes) {
        if (slope.by < size) this.jacobian.add(equation * size + slope.by, slope.register, weight);
        const column = slope.by < symbols ? -1 : columns.indexOf(coefficients + slope.by - symbols);
        if (column >= 0) drive(equation, column, slope.register, weight);
      }
    }
    this.registers = tape.registers();
    this.registers.set(constantValues(space, parameters), symbols);
    this.timeRegister = symbols + space.library.constants.length;
    this.forRates = tape.program(this.rates.sources);
    this.forAll = tape.program(this.rates.sources.concat(this.jacobian.sources, this.drives.sources));
  }

  writeRates(out: Float64Array, to: number): void {
    execute(this.forRates, this.registers);
    this.rates.write(this.registers, out, to, this.size);
  }

  /** Writes the rates, their Jacobian if it is wanted, and a value for each entry of `driveColumns`. */
  writeAll(rates: Float64Array, to: number, jacobian: Float64Array | undefined, drives: Float64Array): void {
    const { registers, size } = this;
    execute(this.forAll, registers);
    this.rates.write(registers, rates, to, size);
    if (jacobian) this.jacobian.write(registers, jacobian, 0, size * size);
    const { sources, weights } = this.drives;
    for (let n = 0; n < sources.length; n++) drives[n] = weights[n] * registers[sources[n]];
  }
}

/** The right-hand side of an ODE model. `inputsAt` writes the inputs after the state in `point`. */
export function modelField(
  space: ModelSpace,
  parameters: ArrayLike<number>,
  inputsAt?: (time: number, point: Float64Array) => void,
): VectorField {
  const dynamics = new Dynamics(space, parameters);
  const { registers, timeRegister } = dynamics;
  const size = space.variables.length;
  return (state, rate, time) => {
    for (let i = 0; i < size; i++) registers[i] = state[i];
    registers[timeRegister] = time;
    inputsAt?.(time, registers);
    dynamics.writeRates(rate, 0);
  };
}
