import { type ReactNode, useState } from 'react';
import {
  canBeShown,
  EMPTY_TOUR,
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
import { useStepPlace } from '../../state/share.ts';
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
  /** What can be chosen about the link. */
  children: ReactNode;
}

export default function AddToTour({ link, step: given, onLeave, children }: Props) {
  const drafts = useDrafts((state) => state.drafts);
  const [fresh] = useState(newId);
  const offered = useStepPlace(({ place }) => drafts?.some(({ id }) => id === place?.id) && place);
  const [target = offered || undefined, setTarget] = useState<{ id: string; index?: number }>();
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
        useStepPlace.setState({ place: undefined });
        return { id, index };
      }),
    );
  }

  if (typeof outcome === 'object') {
    const { id, index } = outcome;
    return (
      <div className="row">
        <a
          className="button primary"
          href={encodeLink(editorLink(id, index + 1))}
          onClick={onLeave}
          ref={takeFocus}
          aria-describedby="added-step"
        >
          Write its text
        </a>
        <span id="added-step" className="muted small">
          It is step {index + 1} of “{titleOf(draft?.tour ?? EMPTY_TOUR)}”.
        </span>
      </div>
    );
  }
  return (
    <div className="stack">
      <p className="muted">A tour is a lesson of your own. This keeps what is on show as one of its steps.</p>
      {drafts.length > 0 && (
        <Select
          label="Tour"
          value={id}
          options={[
            ...drafts.map(({ id, tour }) => ({ value: id, label: titleOf(tour) })),
            { value: fresh, label: 'A new tour' },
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
      {children}
      {outcome && <Notice tone="bad">{outcome}</Notice>}
      <div className="row">
        <Button variant="primary" icon={isNew ? 'plus' : 'restart'} onClick={add}>
          {isNew ? 'Add this step' : 'Replace what it shows'}
        </Button>
      </div>
    </div>
  );
}
