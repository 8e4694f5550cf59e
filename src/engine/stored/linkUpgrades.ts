// Each step spells out a default that a later version changed, and only in the links that rested on it.
import { attempt } from '../errors.ts';
import { parseSystem } from '../systems/typed.ts';
import type { Format } from './formats.ts';

/** The keys of an address's hash with their texts, before any is checked. */
export type LinkEntries = [key: string, text: string][];

type Given = Partial<Record<string, string>>;

export const LINK: Format<LinkEntries> = { upgrades: [linkToVersion2] };

function linkToVersion2(entries: LinkEntries): LinkEntries {
  return [withEvenTimes, withFixedLibrary, withNarrowCubicBox].reduce((older, step) => step(older), entries);
}

function runsLikelihoodOnTrajectories(given: Given): boolean {
  const { view = 'explore', system, equations, puzzle, methods, method = 'likelihood' } = given;
  if (system === 'burgers' || system === 'ks' || !(methods ?? method).includes('likelihood')) return false;
  // A puzzle, the opening game and the opening study bring settings of their own.
  if (view === 'game') return puzzle === undefined && (system ?? equations) !== undefined;
  if (view === 'compare') return Object.keys(given).some((key) => !BESIDE_A_STUDY.includes(key));
  return view === 'explore';
}

const BESIDE_A_STUDY = 'view fingerprint repeats stopped chart embed large caption hide lock'.split(' ');

function withEvenTimes(entries: LinkEntries): LinkEntries {
  const given: Given = Object.fromEntries(entries);
  const isNeeded = given.timing === undefined && runsLikelihoodOnTrajectories(given);
  return isNeeded ? [...entries, ['timing', 'fixed']] : entries;
}

function withFixedLibrary(entries: LinkEntries): LinkEntries {
  const given: Given = Object.fromEntries(entries);
  const { equations, base, automatic, degree, constant, trig } = given;
  const isUnsaid = equations !== undefined && (base ?? automatic ?? degree ?? constant ?? trig) === undefined;
  return isUnsaid && runsLikelihoodOnTrajectories(given) ? [...entries, ['degree', '2']] : entries;
}

function withNarrowCubicBox(entries: LinkEntries): LinkEntries {
  const { system, base, equations, range }: Given = Object.fromEntries(entries);
  if ((base ?? system) !== 'cubic-oscillator' || /(^|,)\s*y\s*=/.test(range ?? '')) return entries;
  const typed = equations === undefined ? undefined : attempt(() => parseSystem(equations));
  if (typeof typed === 'object' && !typed.variables.includes('y')) return entries;
  const narrow = 'y=-0.7:0.7';
  if (range === undefined) return [...entries, ['range', narrow]];
  return entries.map(([key, text]) => [key, key === 'range' ? `${text},${narrow}` : text]);
}
