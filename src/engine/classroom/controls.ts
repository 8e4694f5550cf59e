// What the names in a link's `hide` and `lock` stand for.
import { kebabCase, LIBRARY_SETTINGS, SETTING_NAMES, type SettingName } from '../settings/schema.ts';
import { FACTORS } from '../study/types.ts';
import type { Link, View } from '../link/types.ts';

const OF_THE_SYSTEM: SettingName[] = ['system', 'equations', 'base'];
const allBut = (names: SettingName[]) => SETTING_NAMES.filter((name) => !names.includes(name));

/** The settings that each view keeps under Advanced. */
export const ADVANCED_SETTINGS: Partial<Record<View, SettingName[]>> = {
  explore: allBut([...OF_THE_SYSTEM, 'reads', 'method', 'sampler', 'noise', 'pool', 'seed']),
  compare: [...allBut([...OF_THE_SYSTEM, 'reads', ...FACTORS]), 'solver', 'rows', 'timing'],
  recording: ['seed', 'alpha', 'constant', 'trig', 'dt', 'duration', 'range'],
};

const IN_THE_COLUMN = [...SETTING_NAMES.map(kebabCase), 'parameters', 'repeats', 'advanced', 'questions'];

/** These are on while a link's `chart` names them, and each has a control of the same name. */
export type Toggle = 'truth' | 'inside' | 'what-if';

export const isOn = (chart: string | undefined, toggle: Toggle) =>
  chart?.split(',').includes(toggle) ?? false;

/** A link's `chart`, with one toggle on or off. */
export function toggled(chart: string | undefined, toggle: Toggle, on: boolean): string | undefined {
  const others = chart?.split(',').filter((word) => word !== toggle) ?? [];
  return [...others, ...(on ? [toggle] : [])].join() || undefined;
}

/** These would give away a truth that the link keeps off. */
const TELLING = ['equations', 'parameters'];

function concealsTruth(link: Link): boolean {
  const { hide = [], lock = [] } = link;
  return [...hide, ...lock].includes('truth') && !isOn(link.chart, 'truth');
}

/** The controls whose values the link holds: those that it hides or locks, and all that those cover. */
export function heldControls(link: Link): Set<string> {
  const held = new Set([...(link.hide ?? []), ...(link.lock ?? [])]);
  const cover = (names: string[]) => names.forEach((name) => held.add(name));
  // A game is chosen whole: a puzzle's number stands for all of its settings.
  if (link.view === 'game' && IN_THE_COLUMN.some((name) => held.has(name))) held.add('controls');
  if (held.has('controls')) cover(IN_THE_COLUMN);
  if (held.has('advanced')) cover(ADVANCED_SETTINGS[link.view]?.map(kebabCase) ?? []);
  if (LIBRARY_SETTINGS.some((name) => held.has(name))) held.add('automatic');
  if (held.has('noise')) held.add('noise-sd');
  if (held.has('system')) held.add('equations');
  // A game's picks are the player's own.
  if (link.view === 'explore' && held.has('what-if')) held.add('picks');
  if (concealsTruth(link)) cover(TELLING);
  return held;
}

export function isHidden(link: Link, name: string): boolean {
  return (link.hide?.includes(name) ?? false) || (TELLING.includes(name) && concealsTruth(link));
}
