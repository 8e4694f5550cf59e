import { lazy, Suspense, useEffect, useRef } from 'react';
import { updateLink, useControl, useLink } from '../../state/link.ts';
import { forgetPredictions, predict, usePredictions } from '../../state/predictions.ts';
import { Button } from '../kit/Button.tsx';
import { Disclosure } from '../kit/Disclosure.tsx';
import { Icon } from '../kit/Icon.tsx';
import { Progress } from '../kit/Progress.tsx';
import { Go } from '../guided/Go.tsx';
import { INDEX_LINK } from '../guided/links.ts';
import { LESSONS } from './lessons.ts';
import { stepLink } from './links.ts';
import { Onward } from './Onward.tsx';
import { Reveal } from './Reveal.tsx';
import type { Lesson } from './types.ts';

const LiveDisplay = lazy(() => import('./displays/LiveDisplay.tsx'));

export function LessonPage({ lesson, step: place }: { lesson: Lesson; step: number }) {
  const step = lesson.steps[place - 1];
  const predictions = usePredictions((all) => all[lesson.id]);
  const choice = predictions?.[place];
  const isAnswered = choice !== undefined;
  const display = isAnswered ? step.after : step.before;
  const nav = useControl('nav');

  // The control that led here is gone, so the keyboard carries on from the new text. An embedded page
  // must not take the focus from the page around it.
  const title = useRef<HTMLHeadingElement>(null);
  const verdict = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!useLink.getState().link.embed || document.hasFocus())
      (verdict.current ?? title.current)?.focus({ preventScroll: !verdict.current });
  }, [step, isAnswered]);

  function startAgain() {
    forgetPredictions(lesson.id);
    updateLink({ step: 1 });
  }

  return (
    <div className="guided lesson">
      <div className="lesson-side">
        <section className="panel guide" aria-label="The lesson">
          <nav className="lesson-steps" aria-label="Steps">
            {!nav.hidden && (
              <Go to={INDEX_LINK} className="lesson-back">
                <Icon name="back" />
                All lessons
              </Go>
            )}
            {predictions && (
              <Button variant="quiet" icon="restart" iconOnly onClick={startAgain}>
                Start again
              </Button>
            )}
            {lesson.steps.map(({ title }, i) => (
              <Go
                key={title}
                to={stepLink(lesson, i + 1)}
                className={predictions?.[i + 1] === undefined ? 'pip' : 'pip done'}
                aria-label={`Step ${i + 1}: ${title}`}
                aria-current={i + 1 === place ? 'step' : undefined}
              >
                {i + 1}
              </Go>
            ))}
          </nav>
          <div>
            <p className="eyebrow">
              Lesson {LESSONS.indexOf(lesson) + 1} · {lesson.title}
            </p>
            <h2 ref={title} tabIndex={-1}>
              {step.title}
            </h2>
          </div>
          {isAnswered ? (
            <>
              <p className="muted">{step.question}</p>
              <Reveal step={step} choice={choice} ref={verdict} />
              {place === lesson.steps.length && (
                <p className="moral">
                  <span className="eyebrow">To take home</span>
                  {lesson.moral}
                </p>
              )}
              <Disclosure title="Read the set-up again">
                <p>{step.setup}</p>
              </Disclosure>
            </>
          ) : (
            <>
              <p>{step.setup}</p>
              <fieldset className="prediction">
                <legend>
                  <span className="eyebrow">Predict</span>
                  {step.question}
                </legend>
                {step.choices.map((text, i) => (
                  <button key={text} type="button" onClick={() => predict(lesson.id, place, i)}>
                    {text}
                  </button>
                ))}
              </fieldset>
            </>
          )}
        </section>
        {isAnswered && <Onward lesson={lesson} place={place} />}
      </div>
      <div className="guided-display" key={`${lesson.id} ${place} ${isAnswered}`}>
        <Suspense fallback={<Progress label="Setting up" value={0} max={1} />}>
          <LiveDisplay display={display} />
        </Suspense>
      </div>
    </div>
  );
}
