// A message from the readers names, in brackets, the options that would settle it. Here those are controls.

export function withoutFlags(message: string): string {
  return message.replace(/ \(--[^)]*\)/g, '');
}

export function asksFor(message: string | undefined, ...flags: string[]): boolean {
  return flags.some((flag) => message?.includes(`(--${flag}`));
}
