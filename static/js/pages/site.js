/** On every page: double taps that count once, suggested names, times in the reader's own zone, passwords that can be shown, and no old figures after Back. */

import "../lib/double-taps.js";
import "../lib/suggest-name.js";
import { showTimes } from "../lib/times.js";

showTimes();

// Fetched only where it is needed, since it waits for the translations.
if (document.querySelector("input[type=password]"))
  import("../lib/passwords.js").then(({ addPasswordButtons }) => addPasswordButtons());

// Back can restore a page as it was left, whatever its headers say.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && document.querySelector("[data-reload-on-back]")) location.reload();
});
