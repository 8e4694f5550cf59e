// The columns of terms that vary in space. A profile does not change with time, so a field is integrated over time
// once, and each profile then costs only the integrals over space.
import type { Expression } from '../../expression/syntax.ts';
import { Evaluator } from '../../expression/tape.ts';
import { addScaled } from '../../numerics/arrays.ts';
import { coordinatesOf } from '../../numerics/grid.ts';
import { remembered } from '../../numerics/memo.ts';
import { type Carrier, type CarrierPiece, profileIn } from './carriers.ts';
import { evaluateOver, overSpace, type PatchRows, RowMaker } from './rows.ts';
import type { WeakLibrary } from './terms.ts';

/** A profile with values for its constants. */
export interface Shaped {
  expression: Expression;
  constants: { name: string }[];
  values: number[];
}

const keyOf = remembered(({ patch }: PatchRows) =>
  patch.axes
    .slice(1)
    .map((points) => `${points[0]},${points.at(-1)},${points.length}`)
    .join(),
);

function cached<Value>(cache: Map<string, Value>, key: string, make: () => Value): Value {
  return cache.get(key) ?? cache.set(key, make()).get(key)!;
}

export class ProfileRows {
  private readonly library: WeakLibrary;
  private readonly patches: PatchRows[];
  private readonly hasDraws: boolean;
  /** For each function of the fields: its integrals over time, by patch, as measured and then for each draw of noise. */
  private readonly overTime = new Map<string, Float64Array[][]>();
  private readonly places = new Map<string, Float64Array[]>();
  private readonly evaluators = remembered<Expression, Map<string, Evaluator>>(() => new Map());

  constructor(library: WeakLibrary, patches: PatchRows[], hasDraws: boolean) {
    this.library = library;
    this.patches = patches;
    this.hasDraws = hasDraws;
  }

  /** For each patch: `scale` times the term's column, and then what each draw of noise adds to it. */
  columnsOf({ pieces }: Carrier, profile: Shaped, scale = 1): Float64Array[][] {
    const columns = this.patches.map((): Float64Array[] => []);
    for (const piece of pieces) {
      const weightsAt = this.weightsOf(piece, profile);
      this.integratedOverTime(piece).forEach((versions, p) => {
        const { patch, bumps } = this.patches[p];
        const weights = weightsAt(this.patches[p]);
        const { count } = bumps[0];
        versions.forEach((integrals, version) => {
          const weighted = new Float64Array(integrals.length);
          for (let cell = 0, at = 0; cell < weights.length; cell++)
            for (let n = 0; n < count; n++, at++) weighted[at] = weights[cell] * integrals[at];
          const part = overSpace(weighted, patch, bumps, piece.orders);
          addScaled((columns[p][version] ??= new Float64Array(part.length)), scale * piece.factor, part);
        });
      });
    }
    return columns;
  }

  /** Gives the profile's derivative at the places of a patch. Patches at different times share those. */
  private weightsOf(piece: CarrierPiece, { expression, constants, values }: Shaped) {
    const { letters } = this.library;
    const names = [...letters, ...constants.map(({ name }) => name)];
    const evaluator = cached(
      this.evaluators(expression),
      `${piece.ofProfile}`,
      () => new Evaluator([profileIn(piece, expression, letters)], names),
    );
    const known = new Map<string, Float64Array>();
    return (rows: PatchRows) =>
      cached(known, keyOf(rows), () => {
        evaluator.registers.set(values, letters.length);
        const places = cached(this.places, keyOf(rows), () => coordinatesOf(rows.patch.axes.slice(1)));
        return evaluateOver(evaluator, 1, places)[0];
      });
  }

  private integratedOverTime({ inner, orders }: CarrierPiece): Float64Array[][] {
    return cached(this.overTime, JSON.stringify([inner, orders[0]]), () => {
      const maker = new RowMaker({ ...this.library, terms: [{ inner, orders, parts: [] }] });
      return this.patches.map((rows) => maker.firstOverTime(rows, this.hasDraws));
    });
  }
}
