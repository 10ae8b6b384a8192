/** A page that shows a link to open somewhere else. */

import { loopbackWarning } from "../loopback.js";
import { copyFrom } from "./copy.js";

const copy = document.getElementById("copy");
copy?.addEventListener("click", () => {
  if (copyFrom(document.getElementById("link"))) copy.textContent = copy.dataset.copied ?? "";
});

// Only a link that comes with a QR code is meant for another device.
const link = document.getElementById("link")?.getAttribute("value");
if (link) document.querySelector(".link-panel img")?.before(loopbackWarning(link) ?? "");
