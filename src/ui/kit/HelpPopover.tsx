import { Popover } from 'radix-ui';
import type { ReactNode } from 'react';

interface Props {
  /** The button that opens and closes it. */
  anchor: HTMLElement;
  label: string;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is mounted. */
export default function HelpPopover({ anchor, label, onClose, children }: Props) {
  return (
    <Popover.Root open onOpenChange={onClose}>
      <Popover.Anchor virtualRef={{ current: anchor }} />
      <Popover.Content
        className="popover"
        aria-label={label}
        sideOffset={4}
        collisionPadding={12}
        onEscapeKeyDown={() => anchor.focus()}
        onInteractOutside={(event) => anchor.contains(event.target as Node) && event.preventDefault()}
      >
        {children}
      </Popover.Content>
    </Popover.Root>
  );
}
