// The active-learning paper's claims, beside what we measure.
import { measure, type Measured } from '../figures/measure.ts';
import type { Part } from '../figures/part.ts';
import { eSindyOn } from './claims.ts';
import { burgersSection, FIELD_SAMPLERS, ksSection } from './fields.ts';
import { type Headline, overallSection } from './overall.ts';
import { claimsPage } from './page.ts';
import { hopfSection, lorenzSection, NOISES } from './trajectories.ts';

function headline(name: string, study: Measured, sampler: string): Headline {
  const noise = 0.05;
  return {
    name,
    active: study.arm({ sampler, noise }),
    random: study.arm({ sampler: 'random', noise }),
    lead: study.contrast(sampler, 'random', { noise }),
  };
}

export const paper: Part = async (context) => {
  const lorenz = await measure(
    { settings: eSindyOn('lorenz'), samplers: ['committee', 'random'], noises: NOISES, repeats: 200 },
    context,
  );
  const burgers = await measure(
    { settings: eSindyOn('burgers'), samplers: FIELD_SAMPLERS, repeats: 50 },
    context,
  );
  const ks = await measure(
    { settings: eSindyOn('ks'), samplers: [...FIELD_SAMPLERS, 'sensor'], repeats: 50 },
    context,
  );
  const headlines: [Headline, Headline, Headline] = [
    headline('Lorenz', lorenz, 'committee'),
    headline('Burgers', burgers, 'residual'),
    headline('KS', ks, 'residual'),
  ];
  return {
    paper: claimsPage(headlines, [
      await lorenzSection(lorenz, context),
      await hopfSection(context),
      burgersSection(burgers),
      ksSection(ks),
      overallSection(headlines),
    ]),
  };
};
