import { isField } from '../../engine/settings/schema.ts';
import type { Key } from '../chart/Legend.tsx';
import { handColor, type Theme } from '../chart/theme.ts';
import { hasFog, isScored } from './maps.ts';
import type { PartProps } from './parts.ts';

/** The picture's legend. Over a map, the pool has no scores of its own. */
export function pictureKeys(
  { stage, panels, hideTruth }: PartProps,
  color: string,
  theme: Theme,
  map: Key | false,
): (Key | false)[] {
  const { settings, picks, byHand } = stage;
  const shape = hasFog(settings) ? 'line' : 'diamond';
  const yours: Key | false = picks !== undefined &&
    !byHand && { label: 'Yours', shape, color: handColor(theme) };
  if (hasFog(settings)) return [{ label: 'Patches, by round', shape, color }, yours, map];
  if (isField(settings)) {
    return [
      { label: 'First readings', shape: 'dot', color: theme.ink },
      { label: 'Picks, by round', shape, color },
      yours,
      map,
    ];
  }
  const ramp = `linear-gradient(to right, ${theme.markers.map(([, stop]) => stop).join()})`;
  const pool: Key = isScored(settings)
    ? { label: 'Pool score', shape: 'ramp', color: ramp }
    : { label: 'Pool', shape: 'dot', color: theme.markers[1][1] };
  return [
    !hideTruth && { label: 'True system', shape: 'line', color: theme.dOptimal },
    { label: 'Found model', shape: 'line', color },
    { label: 'Picks', shape, color },
    yours,
    { label: 'Measured', shape: 'dot', color: theme.ink },
    { label: 'Rivals’ forecasts', shape: 'line', color: theme.fan },
    (!byHand || panels.whatIf) &&
      (map ? { label: 'Candidates', shape: 'square', color: theme.series[1] } : pool),
    map,
  ];
}
