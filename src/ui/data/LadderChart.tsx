import { useMemo } from 'react';
import { splitUnit, withUnit } from '../../engine/io/tables/names.ts';
import { printModel } from '../../engine/report/print.ts';
import type { FitResult, LadderRung } from '../../engine/report/types.ts';
import { counted, inUnit } from '../../engine/words.ts';
import { changeWork, useDataWork, useIsLocked } from '../../state/dataWork.ts';
import { Chart } from '../chart/Chart.tsx';
import type { Layout, Trace } from '../chart/figure.ts';
import { useTheme } from '../chart/theme.ts';
import { formatNumber } from '../kit/format.ts';
import { Select } from '../kit/Select.tsx';
import type { ChartNames } from './chartNames.ts';

/** No law has this many terms, so it stands for leaving the choice to the fit. */
const USUAL = -1;

const show = (terms: number) => changeWork({ rung: terms === USUAL ? undefined : terms });

/** The error of the best model of each length. Choosing one puts it on show. */
export function LadderChart({ result: { ladder, model }, names }: { result: FitResult; names: ChartNames }) {
  const theme = useTheme();
  const asked = useDataWork(({ work }) => work.rung);
  const isLocked = useIsLocked();
  const shown = ladder.find((rung) => rung.model === model) ?? ladder[0];
  const data = useMemo(
    () =>
      names.variables.map((name, v): Trace => ({
        type: 'scatter',
        mode: 'lines+markers',
        name: names.titles[v],
        x: ladder.map(({ terms }) => terms),
        y: ladder.map(({ rmse }) => rmse[name]),
        hovertemplate: '%{y:.2~r}<extra></extra>',
        line: { color: theme.series[v % theme.series.length] },
        marker: { size: ladder.map((rung) => (rung === shown ? 15 : 8)) },
      })),
    [ladder, names, shown, theme],
  );
  const units = new Set(names.titles.map((title) => splitUnit(title).unit));
  const [unit] = units.size === 1 ? units : [];
  // The axis has room beyond the errors, so that those that are all but equal look so.
  const logs = ladder.flatMap(({ rmse }) => Object.values(rmse).map(Math.log10)).filter(Number.isFinite);
  const room = 0.1 + (Math.max(...logs) - Math.min(...logs)) / 12;
  const [low, high] = [Math.min(...logs) - room, Math.max(...logs) + room];
  const layout = useMemo(
    (): Layout => ({
      xaxis: {
        title: { text: 'Number of terms' },
        dtick: Math.ceil(ladder.at(-1)!.terms / 12),
        fixedrange: true,
      },
      yaxis: {
        title: { text: withUnit('Error', unit) },
        type: 'log',
        range: [low, high],
        nticks: 3,
        tickformat: '~g',
        fixedrange: true,
      },
      showlegend: names.variables.length > 1,
      dragmode: false,
    }),
    [ladder, names, unit, low, high],
  );
  const errorsOf = ({ rmse }: LadderRung) => names.variables.map((name) => formatNumber(rmse[name], 2));
  const errors = errorsOf(shown).map(
    (error, v) => `${inUnit(error, names.units, names.variables[v])} in ${names.variables[v]}`,
  );
  const summary = `The model shown has ${counted(shown.terms, 'term')}. Its error is ${errors.join(', ')}.`;
  const options = [
    { value: USUAL, label: 'Chosen for me' },
    ...ladder.map(({ terms }) => ({ value: terms, label: counted(terms, 'term') })),
  ];
  return (
    <Chart
      title="Shorter and longer models"
      explanation="Each dot is the best model with that many terms. Its height is the typical distance between its simulation and your data. Where the line turns flat, more terms help little."
      summary={summary}
      table={() => ({
        columns: ['Terms', ...names.titles.map((title) => `Error in ${title}`), 'Model'],
        rows: ladder.map((rung) => [rung.terms, ...errorsOf(rung), printModel(rung.model).join('; ')]),
      })}
      data={data}
      layout={layout}
      height={220}
      viewKey={JSON.stringify(names)}
      onPick={isLocked ? undefined : ({ x }) => show(x)}
      actions={
        !isLocked && (
          <Select compact label="Model shown" value={asked ?? USUAL} options={options} onChange={show} />
        )
      }
    >
      <p className="muted small wrap">
        {summary} {!isLocked && 'Press a dot to show that model.'}
      </p>
    </Chart>
  );
}
