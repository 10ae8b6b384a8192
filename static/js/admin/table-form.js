/** A table's form follows its style: that style's own defaults, and only the settings that it uses. */

import { $, $$ } from "../lib/dom.js";

/** @param {HTMLSelectElement} select */
export function followStyle(select) {
  /** @type {Record<string, {defaults: Record<string, number>, seated: boolean, house_banked: boolean}>} */
  const styles = JSON.parse(select.dataset.styles ?? "{}");
  let before = styles[select.value];

  function follow() {
    const style = styles[select.value];
    for (const [name, value] of Object.entries(style.defaults)) {
      const input = /** @type {HTMLInputElement} */ ($(`[name=${name}]`));
      input.placeholder = String(value);
      if (style !== before && Number(input.value) === before.defaults[name]) input.value = String(value);
    }
    const used = { ".for-seated": style.seated, ".field-side_bets": style.house_banked };
    for (const [selector, isUsed] of Object.entries(used)) {
      for (const part of $$(selector)) part.hidden = !isUsed && !part.querySelector(".errorlist");
    }
    before = style;
  }
  select.addEventListener("change", follow);
  follow();
  followPace(/** @type {HTMLSelectElement} */ ($("[data-paces]")));
}

/** Choosing a pace fills in its seconds, and typing seconds chooses "As set below". @param {HTMLSelectElement} select */
function followPace(select) {
  /** @type {Record<string, Record<string, number>>} */
  const paces = JSON.parse(select.dataset.paces ?? "{}");
  for (const name of Object.keys(paces.standard)) {
    const input = /** @type {HTMLInputElement} */ ($(`[name=${name}]`));
    select.addEventListener("change", () => (input.value = String(paces[select.value]?.[name] ?? input.value)));
    input.addEventListener("input", () => (select.value = ""));
  }
}
