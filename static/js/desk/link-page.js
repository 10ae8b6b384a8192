/** A page that shows a link to open somewhere else. */

import { copyFrom } from "./copy.js";

const copy = document.getElementById("copy");
copy?.addEventListener("click", () => {
  if (copyFrom(document.getElementById("link"))) copy.textContent = copy.dataset.copied ?? "";
});
