/** Keeps the parts of a page that are marked `data-live` fresh, by fetching the page again. */

import { $$ } from "./dom.js";

/** @param {number} everyMs @param {() => void} [afterwards] */
export function keepFresh(everyMs, afterwards) {
  let pressing = false; // replacing a button between press and release would swallow the click
  addEventListener("pointerdown", () => (pressing = true));
  for (const release of ["pointerup", "pointercancel"]) addEventListener(release, () => (pressing = false));

  async function refresh() {
    const response = document.hidden ? null : await fetch(location.href).catch(() => null);
    const text = response?.ok ? await response.text().catch(() => "") : "";
    const page = new DOMParser().parseFromString(text, "text/html");
    for (const part of pressing ? [] : $$("[data-live]")) {
      const fresh = page.querySelector(`[data-live="${part.dataset.live}"]`);
      const focused = $$("a, button", part).indexOf(/** @type {HTMLElement} */ (document.activeElement));
      if (!fresh) continue;
      part.replaceChildren(...fresh.childNodes);
      $$("a, button", part)[focused]?.focus({ preventScroll: true });
    }
    afterwards?.();
    setTimeout(refresh, everyMs);
  }
  setTimeout(refresh, everyMs);
}
