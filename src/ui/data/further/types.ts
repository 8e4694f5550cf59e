import type { ReadSummary, Request } from '../../../worker/data.worker.ts';
import type { Shown } from '../useAnalysis.ts';

export interface FurtherProps {
  request: Request;
  reading: ReadSummary;
  /** The model on show, which may be an earlier one. */
  shown?: Shown;
  /** The fit, once that is done and another job may have the processor. */
  fitted?: Shown;
}
