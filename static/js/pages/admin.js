/** On every page of the admin panel. */

import "../lib/double-taps.js";
import { followStyle } from "../admin/table-form.js";
import { warnOfLoopback } from "../lib/loopback.js";
import { addPasswordButtons } from "../lib/passwords.js";

const more = document.querySelector(".menu details");
addEventListener(
  "pointerdown",
  ({ target }) => more?.contains(/** @type {Node} */ (target)) || more?.removeAttribute("open"),
);
addEventListener("keydown", ({ key }) => key === "Escape" && more?.removeAttribute("open"));

const style = document.querySelector("[data-styles]");
if (style instanceof HTMLSelectElement) followStyle(style);

addPasswordButtons();
warnOfLoopback();
document.querySelector(".errorlist")?.scrollIntoView({ block: "center" });

// Only a page that refreshes itself may be restored by Back as it was left. An edit form's fields do not, and would
// take a value that is put back for one that was left alone.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && (!document.querySelector("[data-live]") || document.querySelector("[name=seen]"))) location.reload();
});
