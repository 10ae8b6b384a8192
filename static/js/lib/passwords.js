/** A button beside each password field that shows what was typed. */

import { $$, button, h, setText } from "./dom.js";
import { _ } from "./i18n.js";

/** @param {HTMLInputElement} input */
function addButton(input) {
  /** @param {boolean} shown */
  function show(shown) {
    input.type = shown ? "text" : "password";
    setText(toggle, shown ? _("Hide") : _("Show"));
  }
  const toggle = button(_("Show"), () => show(input.type === "password"), { "aria-controls": input.id });
  const [row, hadFocus] = [h("span", { class: "password-row" }), input === document.activeElement];
  input.before(row);
  row.append(input, toggle);
  if (hadFocus) input.focus();
  // Browsers correct, spell-check and remember what is in a text field.
  input.spellcheck = false;
  for (const name of ["autocapitalize", "autocorrect"]) input.setAttribute(name, "off");
  input.form?.addEventListener("submit", () => show(false));
}

export function addPasswordButtons() {
  for (const input of $$("input[type=password]")) addButton(/** @type {HTMLInputElement} */ (input));
}
