import type { Job } from '../../state/useJob.ts';
import { Button } from '../kit/Button.tsx';
import { FailureNotice } from '../kit/FailureNotice.tsx';
import { Notice } from '../kit/Notice.tsx';
import { Progress } from '../kit/Progress.tsx';

export function JobStatus({ job }: { job: Job<unknown> }) {
  const {
    running,
    progress = { share: 0, stage: 'Reading the tables' },
    failure,
    cancelled,
    cancel,
    restart,
  } = job;
  if (running) return <Progress label={progress.stage} value={progress.share} max={1} onCancel={cancel} />;
  if (failure) return <FailureNotice failure={failure} onRestart={restart} />;
  if (!cancelled) return null;
  return (
    <Notice
      action={
        <Button icon="restart" onClick={restart}>
          Start again
        </Button>
      }
    >
      Cancelled. Your tables are as they were.
    </Notice>
  );
}
