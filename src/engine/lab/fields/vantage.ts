import { Dynamics } from '../../law/dynamics.ts';
import { termNames } from '../../law/library.ts';
import type { ModelSpace } from '../../law/model.ts';
import type { Place } from '../../link/types.ts';
import { argmax, rms } from '../../numerics/statistics.ts';
import type { Estimate } from '../../verdict/estimate.ts';
import type { Vantage } from '../types.ts';
import type { FieldLab } from './lab.ts';
import type { fieldLearner } from './learner.ts';

export function fieldVantage(
  lab: FieldLab,
  learner: ReturnType<typeof fieldLearner>,
  space: ModelSpace,
  estimate: Estimate,
): Vantage {
  const { xs, ts } = lab.grid;
  const sites = Int32Array.from(lab.cleanRates.keys());
  // The residual sampler scales its scores among themselves, so every site is scored at once.
  const scores = learner.score(sites, (site) => lab.uncounted(site).rate);
  // A map asks for the same place once for each member of the committee.
  const known = new WeakMap<Place, number>();
  const siteOf = (place: Place) => known.get(place) ?? known.set(place, lab.siteNearest(place)).get(place)!;
  const columns = space.library.symbols.map((symbol) => termNames(space.library).indexOf(symbol));
  return {
    space,
    estimate,
    box: [xs, ts].map((values) => [values[0], values.at(-1)!]),
    score: (places) => Float64Array.from(places, (place) => scores[siteOf(place)]),
    candidates: () => [
      lab.placeOf(argmax(scores.map((score, site) => (learner.hasRead(site) ? -Infinity : score)))),
    ],
    ratesOf(law) {
      const dynamics = new Dynamics(law);
      return (place) => {
        const { terms } = lab.uncounted(siteOf(place));
        const rate = new Float64Array(1);
        columns.forEach((column, i) => (dynamics.registers[i] = terms[column]));
        dynamics.writeRates(rate, 0);
        return rate;
      };
    },
    trueRates: (place) => Float64Array.of(lab.cleanRates[siteOf(place)]),
    largeRate: rms(lab.cleanRates),
  };
}
