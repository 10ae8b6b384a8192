/** Pages that show guests' cards. */

import { $$ } from "../lib/dom.js";
import { warnOfLoopback } from "../lib/loopback.js";

warnOfLoopback();
for (const button of $$("[data-prints]")) button.addEventListener("click", () => print());
for (const button of $$("[data-asks]"))
  button.addEventListener("click", (event) => confirm(button.dataset.asks) || event.preventDefault());
