import { useState } from 'react';
import type { ModelSpace } from '../../../engine/law/model.ts';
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
  /** The library's plain terms. */
  space?: ModelSpace;
  prediction: Job<Prediction>;
}

/** All that can be asked of a fit, one thing at a time. */
export function Further({ space, prediction, ...props }: Props) {
  const { request, reading, shown, fitted } = props;
  const chosen = useLink(({ link }) => link.chart);
  const [opening] = useState(() => {
    const { work } = useDataWork.getState();
    return work.prediction ? 'predict' : work.threshold === undefined ? 'next' : 'ensemble';
  });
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
      panel: space && !request.model?.inUse && (
        <TermSwitches space={space} order={request.fit.order} result={fitted} />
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
