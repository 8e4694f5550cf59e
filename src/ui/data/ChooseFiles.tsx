import type { ComponentProps } from 'react';
import { FileButton } from '../kit/FileButton.tsx';
import { takeFiles } from './intake.ts';

/** Opens the file chooser, for tables or for saved work. */
export function ChooseFiles(props: Omit<ComponentProps<typeof FileButton>, 'onFiles'>) {
  return <FileButton {...props} onFiles={takeFiles} />;
}
