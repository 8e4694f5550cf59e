import { type ComponentProps, useRef } from 'react';
import { Button } from './Button.tsx';

interface Props extends ComponentProps<typeof Button> {
  /** Takes one file of this kind. Without it, any number of any kind. */
  accept?: string;
  onFiles: (files: File[]) => void;
}

/** A button that opens the file chooser. */
export function FileButton({ accept, onFiles, ...button }: Props) {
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
          if (target.files!.length > 0) onFiles([...target.files!]);
          // Or choosing the same file again, once it is corrected, would do nothing.
          target.value = '';
        }}
      />
    </>
  );
}
