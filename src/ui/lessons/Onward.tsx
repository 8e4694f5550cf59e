import { Icon } from '../kit/Icon.tsx';
import { FullView } from '../guided/FullView.tsx';
import { Go } from '../guided/Go.tsx';
import { GAME_LINK } from '../guided/links.ts';
import { LESSONS } from './lessons.ts';
import { fullViewLink, stepLink } from './links.ts';
import type { Lesson } from './types.ts';

function nextAfter(lesson: Lesson, place: number) {
  if (place < lesson.steps.length) return { label: 'Next step', to: stepLink(lesson, place + 1) };
  const next = LESSONS.at(LESSONS.indexOf(lesson) + 1);
  return next
    ? { label: 'Next lesson', to: stepLink(next, 1) }
    : { label: 'Beat the algorithm', to: GAME_LINK };
}

/** Where to go from an answered step. */
export function Onward({ lesson, place }: { lesson: Lesson; place: number }) {
  const { label, to } = nextAfter(lesson, place);
  return (
    <div className="panel onward">
      <Go to={to} className="button primary">
        {label}
        <Icon name="next" />
      </Go>
      <FullView to={fullViewLink(lesson.steps[place - 1].after)}>Open in the full view</FullView>
    </div>
  );
}
