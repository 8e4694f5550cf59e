import { useMemo } from 'react';

/** Plain data that stays the same object for as long as its content does, however often a caller rebuilds it. */
export function useSteady<Value>(value: Value): Value {
  const text = JSON.stringify([value]);
  return useMemo(() => (JSON.parse(text) as [Value | null])[0] ?? (undefined as Value), [text]);
}
