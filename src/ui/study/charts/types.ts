import type { ComponentProps } from 'react';
import type { StudyPlan } from '../../../engine/study/types.ts';
import type { Digest } from '../../../worker/study/types.ts';
import type { Chart } from '../../chart/Chart.tsx';
import type { Theme } from '../../chart/theme.ts';
import type { Arrangement } from './series.ts';

/** Everything that a chart is drawn from. */
export interface Sheet extends Digest, Arrangement {
  plan: StudyPlan;
  theme: Theme;
  /** The room for the drawing, in pixels. A chart with many panels may be taller. */
  width: number;
  height: number;
}

export interface Figure extends ComponentProps<typeof Chart> {
  /** Of the width, where two figures stand side by side. */
  share?: number;
}
