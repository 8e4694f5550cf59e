import { useMemo } from 'react';
import type { Settings } from '../../engine/settings/types.ts';
import type { RecordingDrawing } from '../../engine/lab/recording/drawing.ts';
import { type Task, useJob } from '../../state/useJob.ts';
import { recordingWorkers } from '../../worker/kinds.ts';

/** The last recording stays on show until the next is ready. */
export function useRecording(settings: Settings | undefined) {
  const job = useJob(
    useMemo<Task<RecordingDrawing> | undefined>(
      () => settings && (({ signal }) => recordingWorkers.ask(signal, (api) => api.drawRecording(settings))),
      [settings],
    ),
  );
  return { ...job, drawing: job.result ?? job.stale };
}
