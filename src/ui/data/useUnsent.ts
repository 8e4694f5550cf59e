import { useState } from 'react';
import { useDataWork } from '../../state/dataWork.ts';
import { readForTab, writeForTab } from '../../state/tabStorage.ts';

/** Text that was typed into one field of the open work, and is not yet part of it. It outlasts its field, and a reload. */
export function useUnsent(field: string): [string | undefined, (text: string | undefined) => void] {
  const [name] = useState(() => `unsent ${useDataWork.getState().place.id} ${field}`);
  const [text, setText] = useState(() => readForTab(name));
  return [
    text,
    (next) => {
      setText(next);
      writeForTab(name, next);
    },
  ];
}
