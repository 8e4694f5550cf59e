import { useMemo, useState } from 'react';
import { attempt } from '../../../engine/errors.ts';
import { dataSpace } from '../../../engine/fit/space.ts';
import { useDataWork } from '../../../state/dataWork.ts';
import { showInLink, useLink } from '../../../state/link.ts';
import type { Job } from '../../../state/useJob.ts';
import { Tabs } from '../../kit/Tabs.tsx';
import { TermSwitches } from '../TermSwitches.tsx';
import { EnsemblePanel } from './EnsemblePanel.tsx';
import { HeldOutPanel } from './HeldOutPanel.tsx';
import { NextPanel } from './NextPanel.tsx';
import { PredictPanel } from './PredictPanel.tsx';
import type { FurtherProps } from './types.ts';
import type { Prediction } from './usePrediction.ts';

interface Props extends FurtherProps {
  prediction: Job<Prediction>;
}

/** All that can be asked of a fit, one thing at a time. */
export function Further({ prediction, ...props }: Props) {
  const { request, reading, shown, fitted } = props;
  const chosen = useLink(({ link }) => link.chart);
  const [opening] = useState(() => {
    const { work } = useDataWork.getState();
    return work.prediction ? 'predict' : work.threshold === undefined ? 'next' : 'ensemble';
  });
  // The fit takes settings as inputs, and spells its terms accordingly. Terms that are off already keep the table's spelling.
  const inputs = request.switchedOff.length === 0 ? shown?.advice?.inputs : undefined;
  const space = useMemo(() => {
    const variables = reading.variables.filter((name) => !inputs?.includes(name));
    return attempt(() => dataSpace({ variables, inputs: inputs ?? reading.inputs }, request.fit));
  }, [reading, inputs, request.fit]);
  const tabs = [
    { value: 'next', label: 'Measure next', panel: <NextPanel {...props} /> },
    { value: 'predict', label: 'Predict', panel: shown && <PredictPanel shown={shown} job={prediction} /> },
    {
      value: 'held',
      label: 'Held-out runs',
      panel: reading.runNames.length > 1 && <HeldOutPanel {...props} />,
    },
    {
      value: 'terms',
      label: 'Terms allowed',
      panel: typeof space !== 'string' && !request.model?.inUse && (
        <TermSwitches space={space} order={request.fit.order} result={fitted} inputs={inputs} />
      ),
    },
    { value: 'ensemble', label: 'E-SINDy', panel: <EnsemblePanel {...props} /> },
  ].filter(({ panel }) => panel);
  const open = tabs.find(({ value }) => value === (chosen ?? opening)) ?? tabs[0];
  return (
    <div className="data-further">
      <Tabs label="Go further" value={open.value} tabs={tabs} onChange={(chart) => showInLink({ chart })}>
        {open.panel}
      </Tabs>
    </div>
  );
}
