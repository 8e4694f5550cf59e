import { useMemo, useState } from 'react';
import { planStudy } from '../../../engine/study/plan.ts';
import { Results } from '../../study/Results.tsx';
import type { DisplayOf } from '../types.ts';

export function StudyDisplay({ settings, lists, chart: opening }: DisplayOf<'study'>) {
  const plan = useMemo(() => planStudy({ settings, ...lists }), [settings, lists]);
  const [chart, setChart] = useState(opening);
  return <Results plan={plan} link={{ view: 'compare', settings, ...lists, chart }} onChart={setChart} />;
}
