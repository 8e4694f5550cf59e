import type { Job } from '../../state/useJob.ts';
import { Button } from '../kit/Button.tsx';
import { FailureNotice } from '../kit/FailureNotice.tsx';
import { Notice } from '../kit/Notice.tsx';
import { Progress } from '../kit/Progress.tsx';

/** The engine's messages name options of the command line, which here are controls on the page. */
export function withoutFlags(message: string): string {
  return message.replace(/ \(--[^)]*\)/g, '');
}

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
  if (failure)
    return (
      <FailureNotice failure={{ ...failure, message: withoutFlags(failure.message) }} onRestart={restart} />
    );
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
