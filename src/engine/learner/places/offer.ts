// Which sources and coefficients that vary in space are offered to the search.
import type { Expression } from '../../expression/syntax.ts';
import { type Carrier, productCarrier, usualCarriers } from '../../likelihood/weak/carriers.ts';
import { offsetCost } from '../../likelihood/weak/costs.ts';
import { heldPlaces, type WeakField, type WeakFit } from '../../likelihood/weak/field.ts';
import { isSameKind, type Kind, type Placed, placedTerm } from '../../likelihood/weak/placed.ts';
import { ProfileRows } from '../../likelihood/weak/profileRows.ts';
import { spreadOver } from '../../numerics/grid.ts';
import { log, square } from '../../numerics/math.ts';
import { median, sum } from '../../numerics/statistics.ts';
import { type Axis, type Profile, profilesOver, typedProfile } from '../../prior/profiles.ts';
import { screenPlaces } from './screen.ts';

/** The screen reads about this many rows, and is made so many times for an equation. The first has the weights of a wrong law. */
const BUDGET = { rows: 2000, screens: 2 };

/** A patch's bumps follow a profile of about this many steps. */
const STEPS_A_PATCH = 25;

/** A term that the user typed: a function of position, times the library's term number `plain`. */
export interface TypedPlace {
  equation: number;
  profile: Expression;
  plain: number;
}

export interface PlaceOptions {
  /** Whether profiles belong to the library. If not, they are tried only to explain a pattern. */
  automatic: boolean;
  typed: TypedPlace[];
}

export interface Offer {
  /** The terms that together fit best. */
  picks: Placed[];
  /** Those, their rivals, and the law's own. */
  offered: Placed[];
}

/** Gives the terms to offer beside a fit's plain ones, if any are found that it lacks. */
export function placeOffers(field: WeakField, { automatic, typed }: PlaceOptions) {
  const { library, rows } = field;
  const axes = axesOf(field);
  const profiles = profilesOver(axes);
  const patches = spreadOver(rows.length, Math.ceil(BUDGET.rows / rows[0].columns[0].length)).map(
    (p) => rows[p],
  );
  const maker = new ProfileRows(library, patches, false);
  const typedKinds = typed.map(({ equation, plain, profile }) => ({
    equation,
    carrier: productCarrier(library, plain),
    profile: typedProfile(profile, axes),
    cost: 0,
    isOutside: false,
  }));
  const screens = library.variables.map(() => 0);
  let copies = 0;

  return (equation: number, fit: WeakFit): Offer | undefined => {
    const { signal, patterned } = fit.weighing;
    const isWanted = signal === 'smooth' && (automatic || patterned);
    const kinds = isWanted ? kindsFor(field, fit, equation, profiles, automatic) : [];
    const own = typedKinds.filter((kind) => kind.equation === equation);
    if (kinds.length + own.length === 0 || screens[equation]++ >= BUDGET.screens) return undefined;
    const found = screenPlaces(field, fit, { patches, maker, axes, equation, kinds, typed: own });
    const held = heldPlaces(fit);
    // The screen finds these again. A law that leaves a pattern may have its other terms in the wrong place.
    const kept = held.filter(({ kind }) => !patterned || own.includes(kind));
    for (const { kind, constants } of kept) {
      const gapTo = (other: number[]) => sum(constants.map((value, k) => square(value - other[k])));
      const [same] = found
        .filter((each) => isSameKind(each.kind, kind))
        .sort((a, b) => gapTo(a.constants) - gapTo(b.constants));
      if (same) found.splice(found.indexOf(same), 1);
    }
    const fresh = found.map(({ kind, coefficient, constants }) => ({
      term: placedTerm(library, kind, copies++),
      coefficient,
      constants,
      kind,
    }));
    const offered = [...new Map([...fresh, ...held].map((each) => [each.term.key, each])).values()];
    return found.length > 0
      ? { picks: [...kept, ...fresh.filter((_, n) => found[n].isPick)], offered }
      : undefined;
  };
}

/** The axes that have a name of their own, which a field called x would take. */
function axesOf({ library: { letters, variables }, rows }: WeakField): Axis[] {
  return letters.flatMap((name, a) => {
    const lines = rows.map(({ patch }) => patch.axes[a + 1]);
    const steps = lines.map(
      (points) => (points.at(-1)! - points[0]) / Math.min(points.length, STEPS_A_PATCH),
    );
    const [low, high] = [
      Math.min(...lines.map(([first]) => first)),
      Math.max(...lines.map((points) => points.at(-1)!)),
    ];
    return variables.includes(name)
      ? []
      : {
          name,
          low,
          high,
          step: median(steps),
          spacing: median(lines.map((points) => points[1] - points[0])),
        };
  });
}

/** Every profile on each usual carrier, and on each other plain term of the law. */
function kindsFor(
  { library, levels, isAllowed }: WeakField,
  { near }: WeakFit,
  equation: number,
  profiles: Profile[],
  automatic: boolean,
): Kind[] {
  const usual = usualCarriers(library, equation);
  const further = near.own
    .filter((j) => library.terms[j]?.parts.length === 1 && !usual.some(({ plain }) => plain.includes(j)))
    .map((j) => productCarrier(library, j));
  const carriers = [...usual, ...further];
  // Where a field stays far from zero, a profile times the field imitates a source.
  const holdsLevel = ({ pieces }: Carrier) => pieces.length === 1 && pieces[0].inner.kind !== 'number';
  return carriers.flatMap((carrier) => {
    const cost = 2 * log(carriers.length) + (holdsLevel(carrier) ? offsetCost(levels[equation]) : 0);
    const names = carrier.plain.flatMap((j) => library.terms[j].parts.map(({ name }) => name));
    const isOutside = !automatic || !names.every((name) => isAllowed(equation, name));
    return profiles.map((profile) => ({ equation, carrier, profile, cost: cost + profile.cost, isOutside }));
  });
}
