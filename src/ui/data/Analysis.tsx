import { lazy, Suspense, useMemo, useState } from 'react';
import { dataSpace } from '../../engine/fit/space.ts';
import { attempt } from '../../engine/errors.ts';
import { useDataWork } from '../../state/dataWork.ts';
import { useIsLawOpen } from '../portrait/link.ts';
import { FieldOffer } from './field/FieldOffer.tsx';
import { OverlayChart, ResidualChart } from './FitCharts.tsx';
import { Frame } from './Frame.tsx';
import { Further } from './further/Further.tsx';
import { TestCharts } from './further/TestCharts.tsx';
import { usePrediction } from './further/usePrediction.ts';
import { useTests } from './further/useTests.ts';
import { JobStatus } from './JobStatus.tsx';
import { LadderChart } from './LadderChart.tsx';
import { ModelPanel } from './ModelPanel.tsx';
import { ReadingPanel } from './ReadingPanel.tsx';
import { SignalOffer } from './SignalOffer.tsx';
import { CarryOn } from './typed/CarryOn.tsx';
import { TemplateOffer } from './typed/Templates.tsx';
import { useAnalysis } from './useAnalysis.ts';

const FitLaw = lazy(() => import('./FitLaw.tsx'));

/** The view once it has tables. */
export function Analysis() {
  const work = useDataWork((state) => state.work);
  const { request, job, reports, reading, shown, isCurrent } = useAnalysis(work);
  const prediction = usePrediction(request, job.result);
  const tests = useTests(request, job.result);
  const isLawOpen = useIsLawOpen();
  const [run, setRun] = useState(0);
  const drawing = shown?.drawing?.find((entry) => entry.run === run) ?? shown?.drawing?.[0];
  const isFirst = isCurrent && !job.result;

  const space = useMemo(() => {
    const found = reading && attempt(() => dataSpace(reading, work.fit));
    // The fit reports a library that is too large.
    return typeof found === 'string' ? undefined : found;
  }, [reading, work.fit]);

  return (
    <Frame job={job} reports={reports} table={{ reading, space }}>
      {reports && <FieldOffer reports={reports} />}
      {reading?.signal && !work.model?.inUse && <SignalOffer signal={reading.signal} />}
      {reading?.template && <TemplateOffer template={reading.template} />}
      {shown && (
        <div className="data-result" inert={!isCurrent} aria-busy={isFirst && job.running}>
          {drawing && <OverlayChart result={shown} drawing={drawing} names={shown.names} onRun={setRun} />}
          <ModelPanel result={shown} prediction={prediction.result} tests={tests.result}>
            {isFirst && (
              <p className="muted small">
                {job.running
                  ? shown.summary
                  : 'This is the best polynomial model that was found. Some other kinds of term were not tried.'}
              </p>
            )}
            <CarryOn result={shown} reading={shown.reading} />
          </ModelPanel>
        </div>
      )}
      {job.result && <JobStatus job={tests} />}
      {job.result && tests.result && <TestCharts tests={tests.result} fitted={job.result} />}
      <div className="data-details">
        {shown && drawing && (
          <div className="data-residuals" inert={!isCurrent}>
            <ResidualChart result={shown} drawing={drawing} names={shown.names} />
            {shown.ladder.length > 1 && <LadderChart result={shown} names={shown.names} />}
          </div>
        )}
        {reports && (
          <ReadingPanel reports={reports} notes={reading?.notes ?? []} problem={job.failure?.code} />
        )}
      </div>
      {reading && (
        <Further
          request={request}
          reading={reading}
          shown={shown}
          prediction={prediction}
          fitted={job.result}
        />
      )}
      <Suspense>{isLawOpen && <FitLaw request={request} fit={job} />}</Suspense>
    </Frame>
  );
}
