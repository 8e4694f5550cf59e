import { usePredictions } from '../../state/predictions.ts';
import { Icon } from '../kit/Icon.tsx';
import { Notice } from '../kit/Notice.tsx';
import { Go } from '../guided/Go.tsx';
import { GAME_LINK } from '../guided/links.ts';
import { ForTeachers } from './ForTeachers.tsx';
import { LESSONS } from './lessons.ts';
import { stepLink } from './links.ts';
import { Sketch } from './Sketch.tsx';

export function LessonIndex({ problem }: { problem?: string }) {
  const predictions = usePredictions();
  return (
    <div className="lesson-index">
      {problem && <Notice tone="bad">{problem}</Notice>}
      <div className="lesson-welcome">
        <h2>How do you find an equation in a handful of noisy points?</h2>
        <p>
          Seven lessons of about five minutes each. You predict what will happen, and then the real method
          runs in your browser and shows you.
        </p>
      </div>
      <ol className="lesson-cards">
        {LESSONS.map((lesson, i) => {
          const done = Object.keys(predictions[lesson.id] ?? {}).length;
          const count = lesson.steps.length;
          return (
            <li key={lesson.id}>
              <Go to={stepLink({ lesson: lesson.id }, 1)} className="lesson-card">
                <Sketch name={lesson.id} />
                <div>
                  <p className="eyebrow">
                    Lesson {i + 1} · {done > 0 && `${done} of `}
                    {count} steps {done === count && <Icon name="check" />}
                  </p>
                  <h3>{lesson.title}</h3>
                  <p className="muted">{lesson.blurb}</p>
                </div>
              </Go>
            </li>
          );
        })}
      </ol>
      <div className="lesson-games">
        <Go to={GAME_LINK} className="lesson-card">
          <Sketch name="game" />
          <div>
            <p className="eyebrow">Game</p>
            <h3>Beat the algorithm</h3>
            <p className="muted">
              You choose where to measure. Same budget, same noise. Who finds the equations?
            </p>
          </div>
        </Go>
        <Go to={{ ...GAME_LINK, puzzle: 1 }} className="lesson-card">
          <Sketch name="mystery" />
          <div>
            <p className="eyebrow">Game</p>
            <h3>Solve a mystery system</h3>
            <p className="muted">The same game, but the true equations stay hidden until your last pick.</p>
          </div>
        </Go>
      </div>
      <ForTeachers />
    </div>
  );
}
