/** The host form shows only what the chosen length needs, and what fits into each at the chosen pace. */

import { $, $$, setText } from "../lib/dom.js";

const form = /** @type {HTMLFormElement} */ ($("form.panel"));
/** By pace. @type {Record<string, Record<string, number>>} */
const LENGTHS = JSON.parse($("#lengths").dataset.lengths ?? "{}");

function draw() {
  const { asks = "", about = "" } = $$("[name=format]:checked")[0]?.dataset ?? {};
  for (const part of ["minutes", "hands", "rebuys"]) $(`#${part}`).hidden = !asks.includes(part);
  form.tournament_rounds.disabled = !asks.includes("hands");
  setText($("#about-length"), about);
  for (const figure of $$("[data-length]"))
    setText(figure, String(LENGTHS[form.pace.value][figure.dataset.length ?? ""]));
}

form.addEventListener("input", draw);
addEventListener("pageshow", draw);
draw();
