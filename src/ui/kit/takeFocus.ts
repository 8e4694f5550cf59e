/** A ref for what takes the place of a button that was pressed, so that the keyboard carries on from there. */
export const takeFocus = (element: HTMLElement | null) => element?.focus();
