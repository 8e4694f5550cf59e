import type { Ref } from 'react';
import type { Step } from './types.ts';

interface Props {
  step: Step;
  choice: number;
  ref: Ref<HTMLDivElement>;
}

export function Reveal({ step: { choices, answer, result, why }, choice, ref }: Props) {
  const isRight = choice === answer;
  return (
    <div className="reveal" ref={ref} tabIndex={-1} role="group" aria-label="What happened">
      <p className={isRight ? 'reveal-verdict right' : 'reveal-verdict'}>
        <span>{isRight ? 'You called it.' : `You said “${choices[choice]}”. In fact:`}</span>
        <b>{choices[answer]}</b>
      </p>
      <p>{result}</p>
      <p>
        <b>Why?</b> {why}
      </p>
    </div>
  );
}
