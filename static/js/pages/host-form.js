/** The host form shows only what the chosen length needs, and what fits into each at the chosen pace. */

import { $, $$, setText } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

const form = /** @type {HTMLFormElement} */ ($("form.panel"));
/** By pace. @type {Record<string, Record<string, number>>} */
const LENGTHS = JSON.parse($("#lengths").dataset.lengths ?? "{}");

/** @type {Record<string, string>} */
const ABOUT = {
  party: _("Sealed bets, a rising minimum, a final six and one winner."),
  evening: _("Heats with fresh chips and running points, and then a final. Everyone keeps playing."),
  open: _("Play for as long as you like, with refills."),
};

function draw() {
  const [kind, minutes] = String(form.format.value).split(":");
  $("#minutes").hidden = kind !== "evening" || Boolean(minutes);
  $("#hands").hidden = form.tournament_rounds.disabled = ["evening", "open"].includes(kind);
  $("#rebuys").hidden = kind !== "party";
  setText($("#about-length"), ABOUT[kind] ?? "");
  for (const figure of $$("[data-length]"))
    setText(figure, String(LENGTHS[form.pace.value][figure.dataset.length ?? ""]));
}

form.addEventListener("input", draw);
addEventListener("pageshow", draw);
draw();
