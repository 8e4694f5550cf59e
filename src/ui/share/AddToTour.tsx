import { useState } from 'react';
import {
  canBeShown,
  type Step,
  stepShowing,
  stepTitle,
  titleOf,
  withStepChanged,
  withSteps,
} from '../../engine/classroom/tour.ts';
import { attempt } from '../../engine/errors.ts';
import { encodeLink } from '../../engine/link/codec.ts';
import type { Link } from '../../engine/link/types.ts';
import { changeDraft, useDrafts } from '../../state/drafts.ts';
import { newId } from '../../state/storage.ts';
import { editorLink } from '../guided/links.ts';
import { Button } from '../kit/Button.tsx';
import { Notice } from '../kit/Notice.tsx';
import { Select } from '../kit/Select.tsx';
import { takeFocus } from '../kit/takeFocus.ts';

interface Props {
  link: Link;
  /** A whole step to take in place of the link. */
  step?: Step;
  onLeave: () => void;
}

export default function AddToTour({ link, step: given, onLeave }: Props) {
  const drafts = useDrafts((state) => state.drafts);
  const [fresh] = useState(newId);
  const [target, setTarget] = useState<{ id: string; index?: number }>();
  const [outcome, setOutcome] = useState<{ id: string; index: number } | string>();
  if (!given && !canBeShown(link))
    return <p className="muted">Open a view, a game or a lesson’s step to add it to a tour.</p>;
  if (!drafts) return null;

  const id = target?.id ?? drafts.at(0)?.id ?? fresh;
  const draft = drafts.find((each) => each.id === id);
  const steps = draft?.tour.steps ?? [];
  const index = Math.min(target?.index ?? Infinity, steps.length);
  const isNew = index === steps.length;

  function add() {
    const step = given ?? stepShowing(link);
    // What stood before the old picture may be of another system.
    const replace = ({ prediction, ...old }: Step) => ({
      ...old,
      display: step.display,
      prediction: prediction && { ...prediction, before: undefined },
    });
    setOutcome(
      attempt(() => {
        changeDraft(id, (tour) =>
          isNew ? withSteps(tour, [...tour.steps, step]) : withStepChanged(tour, index, replace),
        );
        return { id, index };
      }),
    );
  }

  return (
    <div className="stack">
      <p className="muted">A tour is a lesson of your own. This keeps what is on show as one of its steps.</p>
      <fieldset className="stack" disabled={typeof outcome === 'object'}>
        {drafts.length > 0 && (
          <Select
            label="Tour"
            value={id}
            options={[
              ...drafts.map(({ id, tour }) => ({ value: id, label: titleOf(tour) })),
              ...(drafts.some((each) => each.id === fresh) ? [] : [{ value: fresh, label: 'A new tour' }]),
            ]}
            onChange={(id) => setTarget({ id })}
          />
        )}
        {steps.length > 0 && (
          <Select
            label="Place"
            value={index}
            options={[
              { value: steps.length, label: 'A new step at the end' },
              ...steps.map((step, i) => ({
                value: i,
                label: `In place of what “${stepTitle(step, i)}” shows`,
              })),
            ]}
            onChange={(index) => setTarget({ id, index })}
          />
        )}
      </fieldset>
      {typeof outcome === 'string' && <Notice tone="bad">{outcome}</Notice>}
      <div className="row">
        {typeof outcome === 'object' ? (
          <a
            className="button primary"
            href={encodeLink(editorLink(outcome.id, outcome.index + 1))}
            onClick={onLeave}
            ref={takeFocus}
          >
            Write its text
          </a>
        ) : (
          <Button variant="primary" icon="plus" onClick={add}>
            Add this step
          </Button>
        )}
        <span className="muted small" role="status">
          {typeof outcome === 'object' &&
            draft &&
            `It is step ${outcome.index + 1} of “${titleOf(draft.tour)}”.`}
        </span>
      </div>
    </div>
  );
}
