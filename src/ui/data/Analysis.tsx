import { useMemo, useState } from 'react';
import { dataSpace } from '../../engine/data/space.ts';
import { attempt } from '../../engine/errors.ts';
import { hashText } from '../../engine/numerics/hash.ts';
import { useDataWork } from '../../state/dataWork.ts';
import { Announcer } from '../kit/Announcer.tsx';
import { Notice } from '../kit/Notice.tsx';
import { Workbench } from '../kit/Workbench.tsx';
import { Controls, Saving } from './Controls.tsx';
import { OverlayChart, ResidualChart } from './FitCharts.tsx';
import { JobStatus } from './JobStatus.tsx';
import { ModelPanel } from './ModelPanel.tsx';
import { NextPanel } from './NextPanel.tsx';
import { Questions } from './Questions.tsx';
import { ReadingPanel } from './ReadingPanel.tsx';
import { TermSwitches } from './TermSwitches.tsx';
import { useAnalysis } from './useAnalysis.ts';
import { useDataShare } from './useDataShare.tsx';
import { Verdict } from './Verdict.tsx';

/** The view once it has tables. */
export function Analysis() {
  const work = useDataWork((state) => state.work);
  const { request, job, reports, reading } = useAnalysis(work);
  const [run, setRun] = useState(0);
  const shown = job.result ?? job.stale;
  const drawing = shown?.drawing?.find((entry) => entry.run === run) ?? shown?.drawing?.[0];
  const fingerprint = job.result && hashText(JSON.stringify(job.result.model)).toString(36);
  useDataShare(fingerprint);

  const space = useMemo(() => {
    const found = reading && attempt(() => dataSpace(reading, work.fit));
    // The fit reports a library that is too large.
    return typeof found === 'string' ? undefined : found;
  }, [reading, work.fit]);

  return (
    <Workbench sidebar={<Controls />} footer={<Saving fingerprint={fingerprint} />}>
      <div className="data-status">
        <JobStatus job={job} />
        {job.result && <Verdict result={job.result} />}
      </div>
      {job.failure && <Questions problem={job.failure.message} reports={reports} />}
      <Announcer text={job.result?.summary ?? ''} />
      {fingerprint && work.fingerprint && fingerprint !== work.fingerprint && (
        <Notice tone="warn">
          This release finds a result that differs from the one on show when this work was saved. The tables
          and choices are the same.
        </Notice>
      )}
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
    </Workbench>
  );
}
