import { useEffect, useMemo } from 'react';
import { create } from 'zustand';
import { isInputError } from '../../engine/errors.ts';
import { packWork } from '../../engine/tables/workLink.ts';
import { useDataWork } from '../../state/dataWork.ts';
import { useShare } from '../../state/share.ts';
import { Notice } from '../kit/Notice.tsx';
import { Switch } from '../kit/Switch.tsx';

const useConsent = create<{ agreed: boolean; problem?: string }>(() => ({ agreed: false }));

function ConsentStep() {
  const { agreed, problem } = useConsent();
  const hasTables = useDataWork(({ work }) => work.tables.length > 0);
  // Agreeing holds for this one link only.
  useEffect(() => () => useConsent.setState({ agreed: false }), []);
  if (!hasTables) return null;
  return (
    <>
      <Switch
        label="Put my tables in the link"
        checked={agreed}
        onChange={(next) => useConsent.setState({ agreed: next })}
      />
      <Notice tone={problem ? 'bad' : agreed ? 'warn' : 'info'}>
        {problem ??
          (agreed
            ? 'Anyone who gets this link can read your tables in full, with their file names and ignored columns.'
            : 'Your tables are not in the link, so it opens this view empty.')}
      </Notice>
    </>
  );
}

/** Has the Share dialog ask before it puts the work in a link. */
export function useDataShare(fingerprint?: string): void {
  const agreed = useConsent((state) => state.agreed);
  const work = useDataWork((state) => state.work);
  const { data, problem } = useMemo(() => {
    try {
      return { data: agreed ? packWork({ ...work, fingerprint }) : undefined };
    } catch (error) {
      if (!isInputError(error)) throw error;
      return { problem: error.message };
    }
  }, [agreed, work, fingerprint]);
  useEffect(() => useConsent.setState({ problem }), [problem]);
  useShare(useMemo(() => ({ link: () => ({ data }), Step: ConsentStep }), [data]));
}
