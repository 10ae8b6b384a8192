/** The panel shows one pane at a time. */

import { $$, dialog } from "../lib/dom.js";
import { AFTER_CHANGE_MS, settle } from "../lib/settle.js";
import { clearProblems } from "./answers.js";

/** @param {string} name */
export function showPane(name) {
  for (const pane of $$("[data-pane]")) pane.hidden = pane.dataset.pane !== name;
  const tab = name === "member" ? "people" : name;
  for (const each of $$("[data-tab]")) each.setAttribute("aria-pressed", String(each.dataset.tab === tab));
  clearProblems();
  settle(dialog("#host"), AFTER_CHANGE_MS);
}
