import type { Display, Part } from '../../../engine/classroom/tour.ts';
import { defaultView, encodeLink } from '../../../engine/link/codec.ts';
import type { Link } from '../../../engine/link/types.ts';
import type { SettingsInput } from '../../../engine/settings/types.ts';

/** A run, or some of its panels. Without a round it plays by itself. */
export function run(
  settings: SettingsInput,
  { parts, ...rest }: Partial<Link> & { parts?: Part[] } = {},
): Display {
  return { link: encodeLink({ view: defaultView(settings), settings, ...rest }), ...(parts && { parts }) };
}

export const system = (settings: SettingsInput) => run(settings, { parts: ['system'] });

export const study = (settings: SettingsInput, rest: Partial<Link>) =>
  run(settings, { view: 'compare', ...rest });
