import type { ComponentProps } from 'react';
import { Icon, type IconName } from './Icon.tsx';

interface Props extends ComponentProps<'button'> {
  variant?: 'primary' | 'quiet';
  icon?: IconName;
  /** Shows the icon alone. The children still name the button. */
  iconOnly?: boolean;
}

export function Button({ variant, icon, iconOnly, className, children, ...rest }: Props) {
  return (
    <button
      type="button"
      className={['button', variant, iconOnly && 'icon-only', className].filter(Boolean).join(' ')}
      title={iconOnly && typeof children === 'string' ? children : undefined}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      <span className={iconOnly ? 'sr-only' : undefined}>{children}</span>
    </button>
  );
}
