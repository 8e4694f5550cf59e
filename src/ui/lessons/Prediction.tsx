import type { Ref } from 'react';
import type { Prediction } from '../../engine/classroom/tour.ts';
import { Words } from './Words.tsx';

/** Stands for the answer to a question that offers no choices. */
const NO_CHOICE = -1;

export function Question({
  prediction,
  onChoose,
}: {
  prediction: Prediction;
  onChoose: (choice: number) => void;
}) {
  const offered = [...prediction.choices.entries()].filter(([, text]) => text.trim());
  return (
    <fieldset className="prediction">
      <legend>
        <span className="eyebrow">Predict</span>
        <Words text={prediction.question} />
      </legend>
      {(offered.length > 0 ? offered : [[NO_CHOICE, 'Show what happens'] as const]).map(([i, text]) => (
        <button key={i} type="button" onClick={() => onChoose(i)}>
          <Words text={text} />
        </button>
      ))}
    </fieldset>
  );
}

interface Props {
  prediction: Prediction;
  choice: number;
  ref: Ref<HTMLDivElement>;
}

export function Reveal({ prediction: { question, choices, answer, result, why }, choice, ref }: Props) {
  const said = choices[choice];
  const right = answer === undefined ? '' : (choices[answer] ?? '').trim();
  const [tone, opening] = !right
    ? ['open', 'You said:']
    : choice === answer
      ? ['right', 'You called it.']
      : ['wrong', `You said “${said}”. In fact:`];
  return (
    <>
      <p className="muted">
        <Words text={question} />
      </p>
      <div className="reveal" ref={ref} tabIndex={-1} role="group" aria-label="What happened">
        {said && (
          <p className={`reveal-verdict ${tone}`}>
            <Words text={opening} />
            <b>
              <Words text={right || said} />
            </b>
          </p>
        )}
        {result && (
          <p>
            <Words text={result} />
          </p>
        )}
        {why && (
          <p>
            <b>Why?</b> <Words text={why} />
          </p>
        )}
      </div>
    </>
  );
}
