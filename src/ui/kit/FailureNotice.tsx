import type { Failure } from '../../worker/client.ts';
import { Button } from './Button.tsx';
import { Notice } from './Notice.tsx';

export function FailureNotice({ failure, onRestart }: { failure: Failure; onRestart: () => void }) {
  const restart = (
    <Button icon="restart" onClick={onRestart}>
      Restart it
    </Button>
  );
  return (
    <Notice tone="bad" action={failure.died && restart}>
      {failure.message}
    </Notice>
  );
}
