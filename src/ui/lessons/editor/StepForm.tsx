import { useMemo, useState } from 'react';
import { systemBehind } from '../../../engine/classroom/displays.ts';
import { type Display, type Prediction, type Step, TOUR_LIMITS } from '../../../engine/classroom/tour.ts';
import type { Link } from '../../../engine/link/types.ts';
import { Button } from '../../kit/Button.tsx';
import { Select } from '../../kit/Select.tsx';
import { Switch } from '../../kit/Switch.tsx';
import { fullViewLink } from '../links.ts';
import { WordsField } from './WordsField.tsx';

interface Props {
  step: Step;
  onChange: (change: (step: Step) => Step) => void;
  onRevise: (shown: Link) => void;
}

const NEW_PREDICTION: Prediction = { question: '', choices: ['', ''], result: '', why: '' };
const NO_ANSWER = -1;

export function StepForm({ step, onChange, onRevise }: Props) {
  const { title, text, display, prediction } = step;
  const set = (patch: Partial<Step>) => onChange((latest) => ({ ...latest, ...patch }));
  // Switching the question off and on again brings its words back.
  const [putAside, setPutAside] = useState<Prediction>();
  function ask(isAsked: boolean) {
    setPutAside(prediction);
    set({ prediction: isAsked ? (putAside ?? NEW_PREDICTION) : undefined });
  }
  return (
    <div className="step-form">
      <WordsField label="Title" value={title} onChange={(title) => set({ title })} />
      <WordsField
        label="Text"
        help="Put LaTeX between dollars, as in $\dot x = -x$, or between double dollars for a line of its own."
        rows={4}
        placeholder="A few lines. Maths goes between dollars: $\dot x = \sigma (y - x)$"
        value={text}
        onChange={(text) => set({ text })}
      />
      <Switch label="Ask for a prediction first" checked={prediction !== undefined} onChange={ask} />
      {prediction && (
        <PredictionForm
          prediction={prediction}
          display={display}
          onChange={(patch) =>
            onChange((latest) => ({
              ...latest,
              prediction: { ...(latest.prediction ?? prediction), ...patch },
            }))
          }
        />
      )}
      {display && (
        <Button variant="quiet" icon="edit" onClick={() => onRevise(fullViewLink(display))}>
          Change what it shows
        </Button>
      )}
    </div>
  );
}

interface PredictionProps {
  prediction: Prediction;
  display?: Display;
  onChange: (patch: Partial<Prediction>) => void;
}

function PredictionForm({ prediction, display, onChange }: PredictionProps) {
  const { question, choices, answer, result, why, before } = prediction;
  const system = useMemo(() => display && systemBehind(display.link), [display]);
  return (
    <>
      <WordsField label="Question" value={question} onChange={(question) => onChange({ question })} />
      {choices.map((choice, i) => (
        <WordsField
          key={i}
          label={`Choice ${i + 1}`}
          placeholder="Left empty, it is not offered"
          value={choice}
          onChange={(text) => onChange({ choices: choices.with(i, text) })}
        />
      ))}
      <Button
        variant="quiet"
        icon="plus"
        disabled={choices.length === TOUR_LIMITS.choices}
        onClick={() => onChange({ choices: [...choices, ''] })}
      >
        Another choice
      </Button>
      <Select
        inline
        label="Right answer"
        value={answer ?? NO_ANSWER}
        options={[
          { value: NO_ANSWER, label: 'None' },
          ...choices.map((choice, i) => ({ value: i, label: `Choice ${i + 1}`, disabled: !choice.trim() })),
        ]}
        onChange={(value) => onChange({ answer: value === NO_ANSWER ? undefined : value })}
      />
      <WordsField label="What happened" rows={2} value={result} onChange={(result) => onChange({ result })} />
      <WordsField label="Why" rows={2} value={why} onChange={(why) => onChange({ why })} />
      {(before || system) && (
        <Switch
          label="Show the system while they think"
          help="The true system with its equations, or a recording’s rows, but no result. Otherwise nothing shows until the question is answered."
          checked={before !== undefined}
          onChange={(isShown) => onChange({ before: isShown ? system : undefined })}
        />
      )}
    </>
  );
}
