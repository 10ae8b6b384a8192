/** A page that shows a link to open somewhere else. */

import { copyFrom } from "../lib/copy.js";
import { loopbackWarning } from "../lib/loopback.js";

const copy = document.getElementById("copy");
copy?.addEventListener("click", () => {
  if (copyFrom(document.getElementById("link"))) copy.textContent = copy.dataset.copied ?? "";
});

// Only a link that comes with a QR code is meant for another device.
const link = document.getElementById("link")?.getAttribute("value");
if (link) document.querySelector(".link-panel img")?.before(loopbackWarning(link) ?? "");
