// Proposes terms that vary in space, one at a time: matching pursuit (Mallat and Zhang 1993), with the constants of
// all the picks tuned together after each. It is plain least squares on some of the patches, so it only proposes.
import { call, minus, named, number, over, times } from '../../expression/build.ts';
import { type Piece, type Term, termOf } from '../../law/law.ts';
import { WINDOW } from '../../likelihood/evidence.ts';
import { rowVariance } from '../../likelihood/quadratic/quadratic.ts';
import type { Carrier } from '../../likelihood/weak/carriers.ts';
import type { WeakField, WeakFit } from '../../likelihood/weak/field.ts';
import { GRID_ERROR } from '../../likelihood/weak/noise.ts';
import { isSameKind, type Kind, shapesOf } from '../../likelihood/weak/placed.ts';
import type { ProfileRows, Shaped } from '../../likelihood/weak/profileRows.ts';
import type { PatchRows } from '../../likelihood/weak/rows.ts';
import { rowCovariance } from '../../likelihood/weak/whiten.ts';
import { concatenate } from '../../numerics/arrays.ts';
import { cholesky, solveLower } from '../../numerics/cholesky.ts';
import { square } from '../../numerics/math.ts';
import { remembered } from '../../numerics/memo.ts';
import { chiSquaredQuantile } from '../../numerics/quantiles.ts';
import { argmax, dot, sum } from '../../numerics/statistics.ts';
import type { Axis } from '../../prior/profiles.ts';
import { coefficientWidth } from '../../prior/widths.ts';
import { type Screened, termRegression } from '../../search/screen/regression.ts';
import { extendBasis, withoutOthers } from '../../search/screen/rows.ts';

/** At most so many picks, each among so many carriers (one fewer if no pattern is left), of whose best terms so many are tuned and so many kept as rivals. */
const MOST = { picks: 3, carriers: 4, tuned: 6, rivals: 3 };

/** A carrier is searched only if so many cosines on each axis gain more than chance would in this share of fits. */
const PROBES = { count: 10, share: 0.999 };

export interface Screening {
  /** The patches that are read, and the columns of any profile on them. */
  patches: PatchRows[];
  maker: ProfileRows;
  axes: Axis[];
  equation: number;
  /** What the search may add, and what the user typed. The source comes first. */
  kinds: Kind[];
  typed: Kind[];
}

/** The terms that are worth weighing in full. */
export function screenPlaces(field: WeakField, fit: WeakFit, screening: Screening) {
  const { kinds, typed, axes } = screening;
  const isPatterned = fit.weighing.patterned;
  const { regression, columnOf, leftBy, noise, termFor, kindOf } = regressionFor(field, fit, screening);
  const pieceOf = (kind: Kind, constants: number[]): Piece => ({
    term: termFor(kind),
    coefficient: 0,
    constants,
  });
  const startsOf = remembered(({ carrier, profile }: Kind) =>
    profile.starts.map((values) => columnOf(carrier, shapesOf(profile, values)[0])),
  );
  const probesOf = remembered((carrier: Carrier) => probesOn(axes).map((probe) => columnOf(carrier, probe)));

  /** These kinds' best additions to the picks, each from its best starts, and best first. */
  function additions(picks: Screened, among: Kind[], starts: number): Screened[] {
    const { gainOf, misfit } = leftBy(picks);
    const rough = among.flatMap((kind) =>
      startsOf(kind)
        .map((column, n) => ({
          piece: pieceOf(kind, kind.profile.starts[n]),
          score: regression.roughScore(
            kind.cost,
            1 + kind.profile.constants.length,
            misfit - gainOf([column]),
          ),
        }))
        .sort((a, b) => a.score - b.score)
        .slice(0, starts),
    );
    const tuned = (piece: Piece) => regression.fitted([...picks.pieces, piece]) ?? [];
    return rough
      .sort((a, b) => a.score - b.score)
      .slice(0, MOST.tuned)
      .flatMap(({ piece }) => tuned(piece))
      .flatMap((found) => {
        const { term, constants } = found.pieces.at(-1)!;
        const kind = kindOf(term);
        const plainer = kind.profile.plainer.map((profile) =>
          pieceOf(
            { ...kind, profile, cost: kind.cost - kind.profile.cost + profile.cost },
            constants.slice(0, profile.constants.length),
          ),
        );
        return [found, ...plainer.flatMap(tuned)];
      })
      .sort((a, b) => a.score - b.score);
  }

  /** The carriers on which something seems to vary. */
  function promising(picks: Screened): Carrier[] {
    const { gainOf, misfit } = leftBy(picks);
    const carriers = [...new Set(kinds.map(({ carrier }) => carrier))];
    const gains = carriers.map((carrier) => gainOf(probesOf(carrier)));
    const byChance =
      chiSquaredQuantile(PROBES.share, PROBES.count * axes.length) *
      rowVariance({ unknownNoise: noise }, misfit - gains[argmax(gains)]);
    // A source is the plainest account, so it goes first. One that is finer than the probes still leaves a pattern.
    if (isPatterned || gains[0] > byChance) gains[0] = Infinity;
    return carriers
      .map((carrier, n) => ({ carrier, gain: gains[n] }))
      .filter(({ gain }) => gain > byChance)
      .sort((a, b) => b.gain - a.gain)
      .slice(0, isPatterned ? MOST.carriers : MOST.carriers - 1)
      .map(({ carrier }) => carrier);
  }

  function pursue(picks: Screened, among: Kind[]) {
    const rivals: Piece[] = [];
    for (let round = 0; round < MOST.picks && among.length > 0; round++) {
      const carriers = promising(picks);
      const found = additions(
        picks,
        among.filter(({ carrier }) => carriers.includes(carrier)),
        1,
      );
      // Plain terms may be imitating the first pick, so it need not pay for itself until they are gone.
      const level = Math.min(picks.score + (round === 0 ? WINDOW : 0), (found[0]?.score ?? 0) + 2 * WINDOW);
      const [best, ...others] = found.filter(({ score }) => score < level);
      if (!best) break;
      rivals.push(...others.slice(0, MOST.rivals).map(({ pieces }) => pieces.at(-1)!));
      picks = best;
    }
    return { picks, rivals };
  }

  const given = typed.reduce(
    (picks, kind) => additions(picks, [kind], MOST.tuned)[0] ?? picks,
    regression.fitted([])!,
  );
  const pursuits = [pursue(given, kinds)];
  // A first pick can lead the later ones astray, as a wave does that stands in for two heaters. So sources of other shapes get a turn.
  const [first, second] = pursuits[0].picks.pieces
    .slice(given.pieces.length)
    .map(({ term }) => kindOf(term).profile);
  const isOtherSource = ({ carrier, profile }: Kind) =>
    carrier === kinds[0].carrier && ![profile, ...profile.plainer].includes(first);
  if (second) pursuits.push(pursue(given, kinds.filter(isOtherSource)));
  const { picks, rivals } = pursuits[argmax(pursuits.map((each) => -each.picks.score))];
  // A rival of the same kind as another term would soon be that term again.
  return [...picks.pieces, ...rivals]
    .map(({ term, coefficient, constants }, n) => ({
      kind: kindOf(term),
      coefficient,
      constants,
      isPick: n < picks.pieces.length,
    }))
    .filter(
      ({ kind, isPick }, n, all) => isPick || all.findIndex((each) => isSameKind(each.kind, kind)) === n,
    );
}

/** The lowest cosines along each axis, from which any slow variation can be built. */
const probesOn = remembered((axes: Axis[]): Shaped[] =>
  axes.flatMap(({ name, low, high }) => {
    const constants = [{ name: 'half turns' }];
    const place = over(minus(named(name), number(low)), number((high - low) / Math.PI));
    const expression = call('cos', times(named(constants[0].name), place));
    return Array.from({ length: PROBES.count }, (_, n) => ({ expression, constants, values: [n + 1] }));
  }),
);

/** One equation's rows, weighed for the fit's noise, with its plain terms free to change. */
function regressionFor(
  { library, levels }: WeakField,
  { near, weighing }: WeakFit,
  { patches, maker, equation, kinds, typed }: Screening,
) {
  const covarianceOf = rowCovariance(weighing.library, equation, near.model.centre, levels);
  const factors = patches.map((rows) => {
    const factor = covarianceOf(rows);
    cholesky(factor, rows.columns[0].length);
    return factor;
  });
  const whitened = (columns: Float64Array[]) =>
    concatenate(
      columns.map((column, p) => {
        const copy = column.slice();
        solveLower(factors[p], copy.length, copy);
        return copy;
      }),
    );
  const columnOf = (carrier: Carrier, shaped: Shaped) =>
    whitened(maker.columnsOf(carrier, shaped).map(([column]) => column));

  // A law that leaves a pattern says little of which plain terms belong, so all are then free.
  const { patterned } = weighing;
  const carried = [...kinds, ...typed].flatMap(({ carrier }) => carrier.plain);
  const others: Float64Array[] = [];
  library.terms.forEach((_, j) => {
    if (!near.law.terms[j].isOutside && (patterned || near.own.includes(j) || carried.includes(j)))
      extendBasis(others, whitened(patches.map(({ columns }) => columns[j])));
  });
  const left = whitened(patches.map(({ columns }) => columns.at(equation - library.variables.length)!));
  const rate = Math.sqrt(dot(left, left));
  const target = withoutOthers(left, others);
  const noise = { count: target.length, floor: GRID_ERROR * rate };
  const temperature = patterned ? Math.max(1, (weighing.temperature * target.length) / weighing.rowCount) : 1;

  const kindsByTerm = new Map<Term, Kind>();
  const termFor = remembered((kind: Kind) => {
    const { expression, constants } = kind.profile;
    const term = termOf(equation, expression, { constants, cost: kind.cost, name: `${kindsByTerm.size}` });
    kindsByTerm.set(term, kind);
    return term;
  });
  const kindOf = (term: Term) => kindsByTerm.get(term)!;
  function at(term: Term, constants: number[], slopes = false): Float64Array[] {
    const { carrier, profile } = kindOf(term);
    return shapesOf(profile, constants)
      .slice(0, slopes ? undefined : 1)
      .map((shaped) => columnOf(carrier, shaped));
  }
  const regression = termRegression(
    {
      values: { at },
      effects: (parts) =>
        new Float64Array(parts.length * target.length).map(
          (_, i) => parts[i % parts.length][Math.floor(i / parts.length)],
        ),
      others,
      target,
      temperature,
      noise: { count: noise.count / temperature, floor: noise.floor },
    },
    (term, constants) => {
      const [column] = at(term, constants);
      return coefficientWidth(rate, Math.sqrt(dot(column, column)));
    },
    [],
  );

  /** The misfit that some picks leave, and how much of it any more columns would remove. */
  function leftBy({ columns }: Screened) {
    const basis = [...others];
    for (const column of columns) extendBasis(basis, column.slice());
    const residual = withoutOthers(target.slice(), basis);
    function gainOf(added: Float64Array[]): number {
      const wider = [...basis];
      for (const column of added) extendBasis(wider, column.slice());
      return sum(wider.slice(basis.length).map((column) => square(dot(column, residual))));
    }
    return { misfit: dot(residual, residual), gainOf };
  }
  return { regression, columnOf, leftBy, noise, termFor, kindOf };
}
