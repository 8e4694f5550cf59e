import type { ComponentProps } from 'react';
import { encodeLink } from '../../engine/link/codec.ts';
import type { Link } from '../../engine/link/types.ts';
import { useLink } from '../../state/link.ts';

interface Props extends ComponentProps<'a'> {
  to: Link;
}

/** A link within the lessons and the game. It keeps the frame that the teacher chose: embedded, hidden, locked. */
export function Go({ to, ...rest }: Props) {
  const { embed, hide, lock } = useLink((state) => state.link);
  return <a href={encodeLink({ ...to, embed, hide, lock })} {...rest} />;
}
