/** The form for the limits, the pace and the time to bet. @import {HostCommands} from "./commands.js" @import {View} from "../client/types.js" */

import { amountProblem, chips, readChips } from "../game/money.js";
import { $, $$, watcher } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { showProblem } from "./answers.js";

const MOST_SECONDS = 120;

/** @param {HostCommands} commands @returns {View} */
export function termsFormView(commands) {
  const form = /** @type {HTMLFormElement} */ ($("#host-terms"));
  /** @type {Record<string, {betting_seconds: number, step_seconds: number}>} */
  const paces = JSON.parse(form.pace.dataset.paces);
  /** The fields that hold something typed and not yet saved. @type {Set<string>} */
  const typed = new Set();
  form.addEventListener("input", ({ target }) => {
    typed.add(/** @type {HTMLInputElement} */ (target).name);
    if (target !== form.pace) return;
    form.betting_seconds.value = paces[form.pace.value].betting_seconds;
    typed.add("betting_seconds");
  });

  /** @param {HTMLInputElement} box @param {string} problem */
  function refuse(box, problem) {
    box.focus();
    showProblem("configure", problem);
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const limits = [form.minimum, form.maximum].filter((box) => typed.has(box.name));
    const wrong = limits.find((box) => !readChips(box.value));
    if (wrong) return refuse(wrong, amountProblem(wrong.value));
    const seconds = typed.has("betting_seconds") ? (readChips(form.betting_seconds.value) ?? 0) / 100 : null;
    if (seconds !== null && !(Number.isInteger(seconds) && seconds >= 1 && seconds <= MOST_SECONDS))
      return refuse(form.betting_seconds, _("Type a number of seconds from 1 to {most}.", { most: MOST_SECONDS }));
    const amounts = Object.fromEntries(limits.map((box) => [box.name, readChips(box.value)]));
    commands.send("configure", {
      ...amounts,
      pace: typed.has("pace") ? form.pace.value : null,
      betting_seconds: seconds,
    });
  });

  const changed = watcher();
  return ({ table }, frame) => {
    if (frame.type === "ack" && frame.command?.action === "configure") typed.clear();
    const { minimum, maximum, betting_ms, step_ms } = table.terms;
    const pace = Object.keys(paces).find((name) => paces[name].step_seconds * 1000 === step_ms) ?? "";
    const stored = { minimum: chips(minimum), maximum: chips(maximum), pace, betting_seconds: betting_ms / 1000 };
    if (!changed(stored, typed.size)) return;
    for (const limit of $$("[data-limit]", form)) limit.hidden = table.format_traits.sets_limits;
    for (const [name, value] of Object.entries(stored)) if (!typed.has(name)) form[name].value = value;
  };
}
