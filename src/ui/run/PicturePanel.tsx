import { lazy, Suspense } from 'react';
import { SYSTEMS } from '../../engine/systems/index.ts';
import { Panel } from '../kit/Panel.tsx';
import { Progress } from '../kit/Progress.tsx';
import type { PictureProps } from './parts.ts';

const Picture = lazy(() => import('./Picture.tsx'));

/** The picture, or its place until there is something to draw. */
export function PicturePanel(props: PictureProps) {
  const { settings, backdrop, failure } = props.stage;
  const name = props.hideTruth ? 'Mystery system' : (SYSTEMS[settings.system]?.label ?? 'Your system');
  const title = props.title ?? name;
  const waiting = (
    <Panel title={title} className="picture">
      {failure ? (
        <p className="muted">There is nothing to draw yet.</p>
      ) : (
        <Progress label="Simulating the system" value={0} max={1} />
      )}
    </Panel>
  );
  if (!backdrop) return waiting;
  return (
    <Suspense fallback={waiting}>
      <Picture {...props} title={title} scene={backdrop} />
    </Suspense>
  );
}
