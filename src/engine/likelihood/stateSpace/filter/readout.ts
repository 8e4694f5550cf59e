import { mentions } from '../../../expression/build.ts';
import { differentiate } from '../../../expression/differentiate.ts';
import type { Expression } from '../../../expression/syntax.ts';
import { Evaluator } from '../../../expression/tape.ts';
import { namesOf } from '../../../law/library.ts';
import { coefficientCount, constantValues, type ModelSpace } from '../../../law/model.ts';

/** What the columns would read at a state, with derivatives by the state and by the inner constants `sensed`. */
export class Readout {
  /** Indices of parameters. */
  readonly sensed: number[];
  /** How many numbers each sensor gives. */
  readonly width: number;
  private readonly space: ModelSpace;
  private readonly evaluator: Evaluator;

  constructor(space: ModelSpace, measured: Expression[]) {
    const { variables, library } = space;
    const constants = library.constants.filter(({ name }) =>
      measured.some((measures) => mentions(measures, name)),
    );
    const by = [...variables, ...constants.map(({ name }) => name)];
    const expressions = measured.flatMap((measures) => [
      measures,
      ...by.map((name) => differentiate(measures, name)),
    ]);
    this.space = space;
    this.sensed = constants.map((constant) => coefficientCount(space) + library.constants.indexOf(constant));
    this.width = 1 + by.length;
    this.evaluator = new Evaluator(expressions, namesOf(library));
  }

  /** Fills `out` for each of the states. `inputsAt` writes a row's inputs after the state in `point`. */
  read(
    parameters: Float64Array,
    states: Float64Array,
    times: Float64Array,
    out: Float64Array,
    inputsAt: (row: number, point: Float64Array) => void,
  ): void {
    const { space, evaluator } = this;
    const { registers } = evaluator;
    const size = space.variables.length;
    const timeRegister = space.library.symbols.length + space.library.constants.length;
    if (this.sensed.length > 0)
      registers.set(constantValues(space, parameters), space.library.symbols.length);
    for (let k = 0; k * size < states.length; k++) {
      for (let i = 0; i < size; i++) registers[i] = states[k * size + i];
      if (space.library.symbols.length > size) inputsAt(k, registers);
      registers[timeRegister] = times[k];
      evaluator.run(out, (k * out.length) / times.length);
    }
  }
}
