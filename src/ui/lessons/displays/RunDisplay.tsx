import { useState } from 'react';
import { resolveSettings } from '../../../engine/settings/resolve.ts';
import { Stage } from '../../stage/Stage.tsx';
import { useStage } from '../../stage/useStage.ts';
import type { DisplayOf } from '../types.ts';

export function RunDisplay({ settings, round, chart: opening }: DisplayOf<'run'>) {
  const stage = useStage({ settings: resolveSettings(settings), round }, { toBudget: round === undefined });
  const [chart, setChart] = useState(opening);
  return <Stage stage={stage} chart={chart} onChart={setChart} />;
}
