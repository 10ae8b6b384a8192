/** A host's forms for a club: the browser's own time zone, questions before a step that cannot be undone, and what came of each notice. */

import { keepFresh } from "../lib/refresh.js";
import { showTimes } from "../lib/times.js";

const REFRESH_MS = 2500;

const zone = /** @type {HTMLInputElement} */ (document.querySelector("[name=time_zone]"));
zone.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;

for (const asking of document.querySelectorAll("[data-confirm]"))
  asking.addEventListener(
    "click",
    (event) => confirm(asking.getAttribute("data-confirm") ?? "") || event.preventDefault(),
  );

if (document.querySelector("[data-live]")) keepFresh(REFRESH_MS, showTimes);
