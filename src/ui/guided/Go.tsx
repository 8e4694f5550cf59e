import type { ComponentProps, MouseEvent } from 'react';
import { encodeLink } from '../../engine/link/codec.ts';
import type { Link } from '../../engine/link/types.ts';
import { navigate, useLink } from '../../state/link.ts';

interface Props extends ComponentProps<'a'> {
  to: Link;
}

/** A link within the lessons and the game. It keeps the frame that the teacher chose: embedded, hidden, locked. */
export function Go({ to, ...rest }: Props) {
  const { embed, hide, lock } = useLink((state) => state.link);
  const link = { ...to, embed, hide, lock };

  function follow(event: MouseEvent) {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(link);
    scrollTo(0, 0);
  }
  return <a href={encodeLink(link)} onClick={follow} {...rest} />;
}
