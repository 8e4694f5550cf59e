import type { RecordingDrawing } from '../../engine/lab/recording/drawing.ts';
import { counted } from '../../engine/words.ts';
import { formatNumber } from '../kit/format.ts';
import { Panel } from '../kit/Panel.tsx';
import { CoefficientTable } from '../model/CoefficientTable.tsx';

export function Coefficients({ drawing: { space, truth, outside, round } }: { drawing: RecordingDrawing }) {
  const { model, intervals, score } = round;
  return (
    <Panel
      title="4. Compare the coefficients"
      help="Every term that is true or was found. MSE and RMSE average the squared errors over the whole library, as the paper does."
      formula={String.raw`\text{MSE} = \frac1N\sum_{j=1}^N(\hat c_j - c_j)^2,\quad \text{RMSE} = \sqrt{\text{MSE}}`}
    >
      <div className="recording-scroll" tabIndex={0} role="group" aria-label="True and found coefficients">
        <CoefficientTable model={model} intervals={intervals} truth={truth} withErrors />
      </div>
      <p className="small muted">
        Over all {space.variables.length * space.library.terms.length} candidate coefficients
        {outside.length > 0 && `, and ${counted(outside.length, 'true term')} that the library lacks`}, the
        MSE is {formatNumber(score.rmse * score.rmse)} and the RMSE is {formatNumber(score.rmse)}.
      </p>
    </Panel>
  );
}
