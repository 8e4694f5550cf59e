/**
 * A click can put another button under the pointer: an Undo, or the × of the next row. The second half of a
 * double click does not press that one.
 */
export function guardDoubleClicks(): void {
  let first: { control: Element | null; name?: string } | undefined;
  function guard(event: MouseEvent) {
    const control = (event.target as Element).closest('button, a');
    const name = control?.textContent;
    if (event.detail === 1) first = { control, name };
    if (event.detail < 2 || !control || (control === first?.control && name === first.name)) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener('click', guard, { capture: true });
}
