import type { ReactNode } from 'react';
import { encodeLink } from '../../engine/link/codec.ts';
import type { Link } from '../../engine/link/types.ts';
import { useControl, useLink } from '../../state/link.ts';

/** A way out to another view. An embedded page has no way back, so there it opens a new tab. */
export function FullView({ to, children }: { to: Link; children: ReactNode }) {
  const embed = useLink((state) => state.link.embed);
  if (useControl('nav').hidden) return null;
  return (
    <a className="full-view" href={encodeLink(to)} target={embed ? '_blank' : undefined}>
      {children}
    </a>
  );
}
