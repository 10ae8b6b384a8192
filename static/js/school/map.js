/** The drawing table as a map of what the pupil knows. */

import { $, $$, h, setText } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { levelOf, progress } from "./progress.js";

const LEVELS = { new: _("not asked yet"), missed: _("missed"), learning: _("right once"), known: _("known") };
const cells = $$("#map :is(td, li)[data-rule]").map((cell) => ({
  cell,
  words: cell.appendChild(h("span", { class: "unseen" })),
}));

export function drawMap() {
  const known = progress();
  for (const { cell, words } of cells) {
    const level = levelOf(known, cell.dataset.rule ?? "");
    cell.dataset.level = level;
    setText(words, `, ${LEVELS[level]}`);
  }
  const [count, all] = [$$('#map td[data-level="known"]').length, $$("#map td[data-rule]").length];
  setText($("#known"), _("You know {count} of Banker's {all} cells.", { count, all }));
  $("#fill-gaps").hidden = count === all;
  $("#forget").hidden = !Object.keys(known.runs).length && !known.missed.length && known.best === null;
  setText($("#best"), known.best === null ? "" : _("Your best is {best}.", known));
}
