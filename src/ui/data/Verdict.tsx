import type { Advice, DataVerdict, FitResult } from '../../engine/report/types.ts';
import { withOptions } from '../../engine/savedWork/options.ts';
import { listed } from '../../engine/words.ts';
import { changeWork, useDataWork, useIsLocked } from '../../state/dataWork.ts';
import { Button } from '../kit/Button.tsx';
import { Notice } from '../kit/Notice.tsx';
import { Sentence } from '../model/Sentence.tsx';

const TONES: Record<DataVerdict, 'good' | 'warn'> = {
  settled: 'good',
  approximate: 'good',
  open: 'warn',
  'library-short': 'warn',
  'no-signal': 'warn',
};

function adviceText({ degree, constant, trig, order, automatic, map, terms, model, inputs }: Advice): string {
  const changes = [
    degree && `degree ${degree}`,
    constant && 'a constant',
    trig && 'sines and cosines',
    order && `order ${order}`,
    automatic && 'the automatic library',
    map && 'a map',
    terms && 'every term',
    model && 'that model',
  ].filter(Boolean);
  if (changes.length > 0) return `Try ${changes.join(' and ')}`;
  // The settings were inputs in this fit already.
  return inputs ? `Keep ${listed(inputs)} as ${inputs.length > 1 ? 'inputs' : 'an input'}` : '';
}

export function Verdict({
  result: { verdict, summary, advice, space },
}: {
  result: Pick<FitResult, 'verdict' | 'summary' | 'advice' | 'space'>;
}) {
  const work = useDataWork((state) => state.work);
  const change = advice && adviceText(advice);
  const follow = !useIsLocked() && change && (
    <Button variant="primary" onClick={() => changeWork(withOptions(work, advice))}>
      {change}
    </Button>
  );
  return (
    <Notice tone={TONES[verdict]} action={follow}>
      <Sentence text={summary} space={space} />
    </Notice>
  );
}
