let available: boolean | undefined;

export function hasWebGl(): boolean {
  if (available === undefined) {
    const context = document.createElement('canvas').getContext('webgl');
    context?.getExtension('WEBGL_lose_context')?.loseContext();
    available = context !== null;
  }
  return available;
}
