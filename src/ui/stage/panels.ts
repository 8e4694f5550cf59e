import type { MapName } from '../../engine/simulation/outlook.ts';

/** Which panels are open. In a link it is `chart`, a list of the choices that differ from the defaults. */
export interface Panels {
  /** What lies under the picks: `field` is a field itself, or nothing. `clear` lifts the fog, and `found` adds the found equation's simulation. */
  map: 'field' | 'clear' | 'found' | MapName;
  /** The variables to draw, by position. Two give a plane, and three a 3-D view. */
  axes?: number[];
  curve: 'error' | 'terms' | 'condition';
  detail: 'inclusion' | 'intervals' | 'rivals';
  truth: boolean;
  inside: boolean;
  whatIf: boolean;
}

export function readPanels(chart = ''): Panels {
  const words = chart.split(',');
  const has = (word: string) => words.includes(word);
  return {
    map: (['score', 'unsure', 'wrong', 'clear', 'found'] as const).find(has) ?? 'field',
    axes: words
      .find((word) => /^axes-[1-8]{2,3}$/.test(word))
      ?.match(/\d/g)
      ?.map((digit) => Number(digit) - 1),
    curve: has('condition') ? 'condition' : has('terms') ? 'terms' : 'error',
    detail: has('rivals') ? 'rivals' : has('intervals') ? 'intervals' : 'inclusion',
    truth: has('truth'),
    inside: has('inside'),
    whatIf: has('what-if'),
  };
}

export function writePanels({ map, axes, curve, detail, truth, inside, whatIf }: Panels): string | undefined {
  const words = [
    map !== 'field' && map,
    axes && `axes-${axes.map((axis) => axis + 1).join('')}`,
    curve !== 'error' && curve,
    detail !== 'inclusion' && detail,
    truth && 'truth',
    inside && 'inside',
    whatIf && 'what-if',
  ];
  return words.filter(Boolean).join() || undefined;
}
