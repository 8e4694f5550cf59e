import type { Scene } from '../../engine/lab/types.ts';
import type { Theme } from '../chart/theme.ts';
import { fieldFigure } from './fieldFigure.ts';
import { odeFigure, viewOf } from './odeFigure.ts';

interface Options {
  axes: number[];
  theme: Theme;
  hideTruth?: boolean;
}

/** The picture before anything is measured. */
export function sceneFigure(scene: Scene, { axes, theme, hideTruth = false }: Options) {
  const empty = { rounds: [], pickColors: [], color: theme.active, theme };
  if (scene.kind === 'field') return fieldFigure({ ...empty, scene, showSensors: false });
  const view = viewOf(scene.box, hideTruth ? [] : scene.path);
  return odeFigure({ ...empty, scene, axes, view, hideTruth });
}
