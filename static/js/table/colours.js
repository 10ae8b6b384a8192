/** Choosing one's own colour. @import {App} from "../client/app.js" @import {View} from "../client/types.js" */

import { COLOURS } from "../generated/game.js";
import { $, button, fill, watcher } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

/** In the order of css/scene/people.css. */
const NAMES = [
  _("Gold"),
  _("Mint"),
  _("Rose"),
  _("Periwinkle"),
  _("Lime"),
  _("Lilac"),
  _("Peach"),
  _("Sky"),
  _("Coral"),
  _("Silver"),
  _("Green"),
  _("Orchid"),
];

/** @param {App} app @returns {View} */
export function coloursView(app) {
  const [box, changed] = [$("#colours"), watcher()];
  const swatches = Array.from({ length: COLOURS }, (_empty, colour) =>
    button("", () => app.send("colour", { colour }), { "data-colour": colour, "aria-label": NAMES[colour] }),
  );
  fill($("div", box), ...swatches);
  return ({ you }) => {
    if (!changed(you?.colour)) return;
    box.hidden = !you;
    for (const [colour, swatch] of swatches.entries())
      swatch.setAttribute("aria-pressed", String(colour === you?.colour));
  };
}
