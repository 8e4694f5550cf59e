import type { FitOptions } from '../data/types.ts';
import { cos, sin } from '../numerics/math.ts';
import { evenTimes, integrate, type VectorField } from '../numerics/ode.ts';
import { Random } from '../numerics/random.ts';
import type { TableText } from './types.ts';

export interface Sample {
  title: string;
  /** One sentence on what it shows. */
  blurb: string;
  /** Where the numbers come from. */
  credit: string;
  options: Partial<FitOptions>;
  inputs?: string[];
  table(): TableText;
}

export const LYNX_HARE_CSV = `year,lynx,hare
1900,4,30
1901,6.1,47.2
1902,9.8,70.2
1903,35.2,77.4
1904,59.4,36.3
1905,41.7,20.6
1906,19,18.1
1907,13,21.4
1908,8.3,22
1909,9.1,25.4
1910,7.4,27.1
1911,8,40.3
1912,12.3,57
1913,19.5,76.6
1914,45.7,52.3
1915,51.1,19.5
1916,29.7,11.2
1917,15.8,7.6
1918,9.7,14.6
1919,10.1,16.2
1920,8.6,24.7
`;

export const SAMPLES = {
  'lynx-hare': {
    title: 'Lynx and hare',
    blurb: 'Real counts of a predator and its prey, in only 21 rows.',
    credit:
      "Hudson's Bay Company pelt counts in thousands, 1900–1920, as listed in urban-fasel/EnsembleSINDy (MIT licence).",
    options: {},
    table: () => ({ name: 'lynx-hare.csv', text: LYNX_HARE_CSV }),
  },
  pendulum: {
    title: 'A swinging pendulum',
    blurb: 'Only the angle is measured, so the model is of second order, with a sine.',
    credit: 'Simulated from θ″ = −9.81 sin θ − 0.25 θ′, with noise of 0.02 rad.',
    options: { order: 2, trig: true },
    table: () => ({
      name: 'pendulum.csv',
      text: simulatedTable(
        'time (s),theta (rad)',
        ([angle, speed], rate) => rate.set([speed, -9.81 * sin(angle) - 0.25 * speed]),
        [2.6, 0],
        evenTimes(241, 0.05),
        ([angle], noise) => [angle + 0.02 * noise.normal()],
      ),
    }),
  },
  'driven-tank': {
    title: 'A heated tank',
    blurb: 'A heater drives two temperatures. It is an input, and gets no equation.',
    credit:
      "Simulated from coil' = 2 heater − 0.8 coil + 0.8 water and water' = 0.3 coil − 0.5 water, with noise of 0.05 K.",
    options: {},
    inputs: ['heater'],
    table: () => ({
      name: 'heated-tank.csv',
      text: simulatedTable(
        'time (min),coil (K),water (K),heater (kW)',
        ([coil, water], rate, time) =>
          rate.set([2 * heater(time) - 0.8 * (coil - water), 0.3 * coil - 0.5 * water]),
        [0, 0],
        evenTimes(301, 0.1),
        (state, noise, time) => [...state.map((value) => value + 0.05 * noise.normal()), heater(time)],
      ),
    }),
  },
} satisfies Record<string, Sample>;

function heater(time: number): number {
  return 1.5 + sin(0.45 * time) - 0.5 * cos(1.7 * time);
}

function simulatedTable(
  header: string,
  field: VectorField,
  start: number[],
  times: Float64Array,
  measure: (state: Float64Array, noise: Random, time: number) => number[],
): string {
  const { states } = integrate(field, start, times);
  const noise = new Random(1, 'sample', header);
  const rows = Array.from(times, (time, i) => {
    const values = measure(states.subarray(i * start.length, (i + 1) * start.length), noise, time);
    return [time.toFixed(2), ...values.map((value) => value.toFixed(4))].join(',');
  });
  return [header, ...rows, ''].join('\n');
}
