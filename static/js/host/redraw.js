/** The panes draw their buttons afresh whenever the table changes. */

/** Redraws a group of controls, and leaves the keyboard where it was. @param {HTMLElement} group @param {(HTMLElement | false | undefined)[]} controls */
export function redraw(group, ...controls) {
  const focused = [...group.querySelectorAll("button")].findIndex((control) => control.matches(":focus"));
  group.replaceChildren(...controls.flatMap((control) => control || []));
  group.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
}
