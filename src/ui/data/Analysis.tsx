import { useMemo, useState } from 'react';
import { dataSpace } from '../../engine/data/space.ts';
import { attempt } from '../../engine/errors.ts';
import { useDataWork } from '../../state/dataWork.ts';
import { FieldOffer } from './field/FieldOffer.tsx';
import { OverlayChart, ResidualChart } from './FitCharts.tsx';
import { Frame } from './Frame.tsx';
import { ModelPanel } from './ModelPanel.tsx';
import { NextPanel } from './NextPanel.tsx';
import { ReadingPanel } from './ReadingPanel.tsx';
import { TermSwitches } from './TermSwitches.tsx';
import { useAnalysis } from './useAnalysis.ts';

/** The view once it has tables. */
export function Analysis() {
  const work = useDataWork((state) => state.work);
  const { request, job, reports, reading } = useAnalysis(work);
  const [run, setRun] = useState(0);
  const shown = job.result ?? job.stale;
  const drawing = shown?.drawing?.find((entry) => entry.run === run) ?? shown?.drawing?.[0];

  const space = useMemo(() => {
    const found = reading && attempt(() => dataSpace(reading, work.fit));
    // The fit reports a library that is too large.
    return typeof found === 'string' ? undefined : found;
  }, [reading, work.fit]);

  return (
    <Frame job={job} reports={reports}>
      {reports && <FieldOffer reports={reports} />}
      {shown && (
        <div className="data-result" inert={!job.result}>
          {drawing && <OverlayChart result={shown} drawing={drawing} names={shown.names} onRun={setRun} />}
          <ModelPanel result={shown} />
        </div>
      )}
      <div className="data-details">
        {shown && drawing && (
          <div className="data-residuals" inert={!job.result}>
            <ResidualChart result={shown} drawing={drawing} names={shown.names} />
          </div>
        )}
        {reports && (
          <ReadingPanel reports={reports} notes={reading?.notes ?? []} problem={job.failure?.message} />
        )}
      </div>
      {space && <TermSwitches space={space} result={job.result} />}
      {reading && <NextPanel request={request} reading={reading} space={job.result?.space} />}
    </Frame>
  );
}
