import { lazy, Suspense, useState } from 'react';
import { encodeLink } from '../../engine/link/codec.ts';
import type { Link, View } from '../../engine/link/types.ts';
import { useControl, useLink } from '../../state/link.ts';
import { OPENING_LINK } from '../../state/opening.ts';
import { Button } from '../kit/Button.tsx';
import { VIEW_TITLES } from './views.ts';

const ShareDialog = lazy(() => import('../share/ShareDialog.tsx'));

const TABS: View[] = ['explore', 'compare', 'recording', 'data', 'lessons'];

export function Header() {
  const link = useLink((state) => state.link);
  const [sharing, setSharing] = useState(false);
  const nav = useControl('nav');
  const share = useControl('share');
  // Each tab leads back to where its view was left.
  const [latest, setLatest] = useState<Partial<Record<View, Link>>>({ explore: OPENING_LINK });
  const current = TABS.includes(link.view) ? link.view : 'lessons';
  if (latest[current] !== link) setLatest({ ...latest, [current]: link });

  return (
    <header className="header">
      <a className="brand" href={encodeLink(OPENING_LINK)}>
        <img src="icon.svg" alt="" />
        <span>
          <b>SINDy</b> Playground
        </span>
      </a>
      {!nav.hidden && (
        <nav aria-label="Views">
          {TABS.map((view) => (
            <a
              key={view}
              href={encodeLink(
                (view === current && view === 'lessons' ? undefined : latest[view]) ?? { view, settings: {} },
              )}
              aria-current={view === current ? 'page' : undefined}
            >
              {VIEW_TITLES[view]}
            </a>
          ))}
        </nav>
      )}
      {!share.hidden && (
        <Button icon="share" onClick={() => setSharing(true)}>
          Share
        </Button>
      )}
      <Suspense>{sharing && <ShareDialog onClose={() => setSharing(false)} />}</Suspense>
    </header>
  );
}
