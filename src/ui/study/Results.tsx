import './study.css';
import { useCallback, useState } from 'react';
import type { Link } from '../../engine/link/types.ts';
import { CHANGED_RESULTS } from '../../engine/study/labels.ts';
import type { StudyPlan } from '../../engine/study/types.ts';
import { showInDigest, useStudy, useStudyJob } from '../../state/study.ts';
import { useJob } from '../../state/useJob.ts';
import { FailureNotice } from '../kit/FailureNotice.tsx';
import { Notice } from '../kit/Notice.tsx';
import { chosenChart } from './charts/index.ts';
import { ChartTabs } from './ChartTabs.tsx';
import { Outcome } from './Outcome.tsx';
import { RunGrid, seedPages } from './RunGrid.tsx';
import { SummaryPanel } from './SummaryPanel.tsx';

interface Props {
  plan: StudyPlan;
  link: Link;
  onChart: (chart: string) => void;
}

/** Runs a study for as long as it is on show. */
export function Results({ plan, link, onChart }: Props) {
  const job = useStudyJob(plan);
  const digest = useStudy((current) => (current.plan === plan ? current.digest : undefined));
  const [paging, setPaging] = useState({ plan, page: 0 });
  const page = paging.plan === plan ? paging.page : 0;
  const chart = chosenChart(plan, link.chart);
  const [across, up] = chart.axes ?? [];

  const showing = useJob(
    useCallback(
      () =>
        showInDigest({
          seeds: seedPages(plan)[page],
          axes: across === undefined ? undefined : [across, up!],
        }),
      [plan, page, across, up],
    ),
  );
  const failure = job.failure ?? showing.failure;
  function restart() {
    job.restart();
    showing.restart();
  }

  const summary = digest?.summary;
  const isComplete = summary && summary.finishedRuns === summary.plannedRuns;
  return (
    <>
      {failure && <FailureNotice failure={failure} onRestart={restart} />}
      {isComplete && link.fingerprint && link.fingerprint !== summary.fingerprint && (
        <Notice tone="warn">{CHANGED_RESULTS}</Notice>
      )}
      <Outcome plan={plan} digest={digest} job={job} />
      <ChartTabs plan={plan} digest={digest} running={job.running} chart={chart} onChart={onChart} />
      {digest && digest.summary.finishedRuns > 0 && (
        <>
          <RunGrid
            plan={plan}
            digest={digest}
            page={page}
            onPage={(next) => setPaging({ plan, page: next })}
          />
          <SummaryPanel summary={digest.summary} />
        </>
      )}
    </>
  );
}
