/** The die beside a nickname box fills it with a friendly name. */

import { fetchJson } from "./fetch-json.js";

document.addEventListener("click", async ({ target }) => {
  const die = target instanceof Element ? target.closest("[data-suggests-name]") : null;
  const box = die?.parentElement?.querySelector("input");
  if (!die || !box || die.hasAttribute("aria-busy")) return;
  die.setAttribute("aria-busy", "true");
  const table = box.form?.querySelector("[name=table]")?.getAttribute("value") ?? "";
  const answer = await fetchJson(`/api/nickname/?table=${encodeURIComponent(table)}`);
  die.removeAttribute("aria-busy");
  if (answer) box.value = answer.nickname;
  else box.focus();
  box.dispatchEvent(new Event("input", { bubbles: true }));
});
