import { type ComponentProps, useRef } from 'react';
import { Button } from '../kit/Button.tsx';
import { takeFiles } from './intake.ts';

/** A button that opens the file chooser, for tables or for saved work. */
export function ChooseFiles({ accept, ...button }: ComponentProps<typeof Button> & { accept?: string }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current!.click()} />
      <input
        ref={input}
        type="file"
        hidden
        multiple={!accept}
        accept={accept}
        onChange={({ target }) => {
          void takeFiles([...target.files!]);
          // Or choosing the same file again, once it is corrected, would do nothing.
          target.value = '';
        }}
      />
    </>
  );
}
