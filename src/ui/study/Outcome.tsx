import { counted } from '../../engine/limits.ts';
import { jobCount } from '../../engine/study/plan.ts';
import type { StudyPlan } from '../../engine/study/types.ts';
import type { Job } from '../../state/useJob.ts';
import type { Digest } from '../../worker/study/types.ts';
import { Announcer } from '../kit/Announcer.tsx';
import { Button } from '../kit/Button.tsx';
import { formatNumber } from '../kit/format.ts';
import { Help } from '../kit/Help.tsx';

const HELP =
  'Each mix gets the same seeds, so they are compared seed by seed. A difference counts as clear when chance would give one so large less than one time in twenty.';

/** The sentences that state the result, and how far the study has got. */
export function Outcome({ plan, digest, job }: { plan: StudyPlan; digest?: Digest; job: Job<void> }) {
  const { running, failure } = job;
  const timeLeft = job.progress?.stage;
  const [finished, total] = [digest?.summary.finishedRuns ?? 0, jobCount(plan)];
  const sentences = digest?.summary.outcome ?? [];
  const isComplete = finished === total;
  const count = `${formatNumber(finished)} of ${counted(total, 'run')}`;
  const status = isComplete ? `All ${counted(total, 'run')} done` : running ? count : `Stopped at ${count}`;

  return (
    <section
      className="panel outcome"
      aria-label="Outcome"
      data-state={running ? 'running' : isComplete ? 'done' : 'stopped'}
    >
      <div
        className={sentences.length > 1 ? 'outcome-text several' : 'outcome-text'}
        tabIndex={0}
        role="group"
        aria-label="Findings"
      >
        {sentences.length === 0 && (
          <p className="muted">{running ? 'Waiting for the first runs.' : 'No run has finished.'}</p>
        )}
        {sentences.map((sentence, i) => {
          const { claim = '', gist = sentence } = digest!.summary.comparisons[i] ?? {};
          return (
            <p key={i}>
              <strong>{claim}</strong>
              {(sentences.length > 1 ? gist : sentence).slice(claim.length)}
            </p>
          );
        })}
      </div>
      <div className="outcome-progress">
        <div className="progress">
          <span>
            {status}
            {running && !isComplete && timeLeft && <>, {timeLeft}</>}
          </span>
          <progress aria-label="Runs finished" value={finished} max={total} />
        </div>
        {!isComplete && !failure && (
          <Button onClick={running ? job.cancel : job.restart}>{running ? 'Cancel' : 'Resume'}</Button>
        )}
        <Help topic="Outcome" text={HELP} />
      </div>
      <Announcer text={running ? 'The study is running.' : `${status}. ${sentences.join(' ')}`} />
    </section>
  );
}
