import { useMemo, useState } from 'react';
import { valueUnder } from '../../../engine/byName.ts';
import { describeTest } from '../../../engine/report/forecast.ts';
import type { Tested } from '../../../engine/report/types.ts';
import { briefNumber } from '../../../engine/words.ts';
import type { Tests } from '../../../worker/data.worker.ts';
import { Notice } from '../../kit/Notice.tsx';
import { Select } from '../../kit/Select.tsx';
import type { Shown } from '../useAnalysis.ts';
import { ForecastChart } from './ForecastChart.tsx';

/** Each test record over the model's band, or why it could not be simulated. */
export function TestCharts({ tests, fitted }: { tests: Tests; fitted: Shown }) {
  return tests.map((test, i) =>
    typeof test === 'string' ? (
      <Notice key={i} tone="bad">
        {test}
      </Notice>
    ) : (
      <TestChart key={test.tested.name} tested={test.tested} fitted={fitted} />
    ),
  );
}

function TestChart({ tested, fitted }: { tested: Tested; fitted: Shown }) {
  const [chosen, setChosen] = useState(0);
  const runs = tested.drawing!;
  const run = runs[chosen] ?? runs[0];
  const { names } = fitted;
  const marks = useMemo(() => {
    const [measured, errorBars, limits] = [run.measured, run.errorBars, run.limits].map((byName) => ({
      times: run.times,
      values: names.variables.map((name) => valueUnder(byName, name) ?? []),
    }));
    return { measured, errorBars, limits, doses: run.doses };
  }, [run, names]);
  const cut = run.isWhole
    ? ''
    : ` The chart ends at time ${briefNumber(run.times.at(-1) ?? 0, 5)}, but the error is that of the whole table.`;
  return (
    <ForecastChart
      title={`Test on ${tested.name}`}
      explanation="This table was not fitted. Only its start was estimated, from its first rows. The band allows for noise, as well as for uncertainty about the model."
      summary={describeTest(tested, fitted) + cut}
      forecast={run}
      names={names}
      marks={marks}
      actions={
        runs.length > 1 && (
          <Select
            compact
            label="Run tested"
            value={runs.indexOf(run)}
            options={runs.map(({ name }, value) => ({ value, label: name }))}
            onChange={setChosen}
          />
        )
      }
    />
  );
}
