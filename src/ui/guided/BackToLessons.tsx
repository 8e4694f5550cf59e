import { useControl } from '../../state/link.ts';
import { Icon } from '../kit/Icon.tsx';
import { Go } from './Go.tsx';
import { INDEX_LINK } from './links.ts';

export function BackToLessons() {
  if (useControl('nav').hidden) return null;
  return (
    <Go to={INDEX_LINK} className="lesson-back">
      <Icon name="back" />
      All lessons
    </Go>
  );
}
