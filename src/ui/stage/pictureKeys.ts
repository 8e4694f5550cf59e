import { isField } from '../../engine/settings/schema.ts';
import type { Key } from '../chart/Legend.tsx';
import type { Theme } from '../chart/theme.ts';
import { hasFog, isScored } from './maps.ts';
import type { PartProps } from './parts.ts';

/** The picture's legend. A map's key takes the place of the pool's. */
export function pictureKeys(
  { stage, hideTruth }: PartProps,
  color: string,
  theme: Theme,
  map: Key | false,
): (Key | false)[] {
  const { settings } = stage;
  if (hasFog(settings)) return [{ label: 'Patches, by round', shape: 'line', color }, map];
  if (isField(settings)) {
    return [
      { label: 'First readings', shape: 'dot', color: theme.ink },
      { label: 'Picks, by round', shape: 'diamond', color },
      map,
    ];
  }
  const ramp = `linear-gradient(to right, ${theme.markers.map(([, stop]) => stop).join()})`;
  return [
    !hideTruth && { label: 'True system', shape: 'line', color: theme.dOptimal },
    { label: 'Found model', shape: 'line', color },
    { label: 'Picks', shape: 'diamond', color },
    { label: 'Measured', shape: 'dot', color: theme.ink },
    { label: 'Rivals’ forecasts', shape: 'line', color: theme.fan },
    map ||
      (!stage.byHand &&
        (isScored(settings)
          ? { label: 'Pool score, low to high', shape: 'ramp', color: ramp }
          : { label: 'Pool', shape: 'dot', color: theme.markers[1][1] })),
  ];
}
