import { create } from 'zustand';

let available: boolean | undefined;

export function hasWebGl(): boolean {
  if (available === undefined) {
    const context = document.createElement('canvas').getContext('webgl');
    context?.getExtension('WEBGL_lose_context')?.loseContext();
    available = context !== null;
  }
  return available;
}

/** Draws its caller again after a lost context, when the browser may have no WebGL left to give. */
export const useWebGlLosses = create(() => 0);

export function noteWebGlLoss(): void {
  available = undefined;
  useWebGlLosses.setState((losses) => losses + 1);
}
