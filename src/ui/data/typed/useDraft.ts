import { useEffect, useEffectEvent } from 'react';
import { useUnsent } from '../useUnsent.ts';

const PAUSE_MS = 800;

/** Text that joins the work after a pause in typing, or on leaving its field, so that no half-typed word is fitted. */
export function useDraft(field: string, kept: string, keep: (text: string) => void) {
  const [draft, setDraft] = useUnsent(field);
  function commit() {
    if (draft !== undefined) keep(draft);
    setDraft(undefined);
  }
  const onPause = useEffectEvent(commit);
  // Text from before a reload has had its pause.
  useEffect(() => onPause(), []);
  useEffect(() => {
    if (draft === undefined) return;
    const timer = setTimeout(() => onPause(), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft]);
  return { text: draft ?? kept, onChange: setDraft, onBlur: commit };
}
