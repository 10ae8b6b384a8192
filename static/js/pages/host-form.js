/** The host form shows only what the chosen kind of evening needs, and how long a party will last. */

import { $, $$ } from "../lib/dom.js";

const form = /** @type {HTMLFormElement} */ ($("form.panel"));
/** @type {Record<string, number>} */
const MINUTES_A_HAND = JSON.parse($("#presets").dataset.minutes ?? "{}");

/** @param {number} hands */
const minutes = (hands) => String(Math.max(Math.round(hands * MINUTES_A_HAND[form.pace.value]), 1));

function draw() {
  const chosen = form.querySelector("[name=format]:checked");
  const hasField = Boolean(chosen?.hasAttribute("data-has-field"));
  // With nothing chosen the number stays in sight, since the server may have found fault with it.
  const counted = hasField ? !form.preset.value : !chosen || chosen.hasAttribute("data-ends");
  for (const part of $$("[data-for-field]")) part.hidden = !hasField;
  $("#hands").hidden = !counted;
  form.tournament_rounds.disabled = !counted; // a number that is out of sight must not beat a preset
  for (const preset of $$("[data-hands]")) preset.textContent = minutes(Number(preset.dataset.hands));
  const typed = Number(form.tournament_rounds.value);
  $("#length").hidden = !hasField || !(typed > 0);
  $("#length output").textContent = minutes(typed);
}

form.addEventListener("input", draw);
addEventListener("pageshow", draw);
draw();
