import { lazy, Suspense } from 'react';
import type { Display } from '../../engine/classroom/tour.ts';
import { Progress } from '../kit/Progress.tsx';

const LiveDisplay = lazy(() => import('./displays/LiveDisplay.tsx'));

interface Props {
  display?: Display;
  otherwise?: string;
  /** Names the tour and the step that a student is at. */
  place?: string;
}

/** The live app beside a step, or else a line of text. */
export function StepDisplay({ display, otherwise, place }: Props) {
  if (!display) return otherwise && <p className="guided-empty">{otherwise}</p>;
  return (
    <Suspense fallback={<Progress label="Setting up" value={0} max={1} />}>
      <LiveDisplay key={JSON.stringify(display)} {...display} place={place} />
    </Suspense>
  );
}
