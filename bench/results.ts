// Writes docs/results.md: the active-learning paper's claims beside what we measure.
import { writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { burgersSection, FIELD_SAMPLERS, ksSection } from './results/fields.ts';
import { measure, type Measured } from './results/measure.ts';
import { type Headline, overallSection } from './results/overall.ts';
import { resultsPage } from './results/page.ts';
import { hopfSection, lorenzSection, NOISES } from './results/trajectories.ts';

const filepath = fileURLToPath(new URL('../docs/results.md', import.meta.url));

function headline(name: string, study: Measured, sampler: string): Headline {
  const noise = 0.05;
  return {
    name,
    active: study.arm({ sampler, noise }),
    random: study.arm({ sampler: 'random', noise }),
    lead: study.contrast(sampler, 'random', { noise }),
  };
}

const lorenz = await measure('lorenz', { samplers: ['committee', 'random'], noises: NOISES, repeats: 200 });
const burgers = await measure('burgers', { samplers: FIELD_SAMPLERS, repeats: 50 });
const ks = await measure('ks', { samplers: [...FIELD_SAMPLERS, 'sensor'], repeats: 50 });
const headlines: [Headline, Headline, Headline] = [
  headline('Lorenz', lorenz, 'committee'),
  headline('Burgers', burgers, 'residual'),
  headline('KS', ks, 'residual'),
];
const page = resultsPage(headlines, [
  await lorenzSection(lorenz),
  await hopfSection(),
  burgersSection(burgers),
  ksSection(ks),
  overallSection(headlines),
]);
await writeFile(filepath, await format(page, { ...(await resolveConfig(filepath)), filepath }));
console.log(`Wrote ${filepath}`);
