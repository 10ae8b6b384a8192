/** The panel's pane for TVs, their language and the cloth. @import {HostCommands} from "./commands.js" @import {View} from "../client/types.js" */

import { $, h, watcher } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { warnOfLoopback } from "../lib/loopback.js";
import { redraw } from "./redraw.js";

/** @param {HostCommands} commands @returns {View} */
export function roomView(commands) {
  const [code, changed] = [/** @type {HTMLInputElement} */ ($("#tv-code")), watcher()];
  const cloths = { green: _("Green"), blue: _("Blue"), red: _("Red"), purple: _("Purple"), charcoal: _("Charcoal") };
  const language = /** @type {HTMLSelectElement} */ ($("#table-language"));
  language.addEventListener("change", () => commands.send("language", { text: language.value }));
  warnOfLoopback();
  $("#pair-tv").addEventListener("submit", (event) => {
    event.preventDefault();
    if (code.value.trim()) commands.send("pair_tv", { text: code.value });
    else code.focus();
  });

  return ({ table }, frame) => {
    if (frame.type === "ack" && frame.command?.action === "pair_tv") code.value = "";
    if (document.activeElement !== language) language.value = table.language;
    const { screens, cloth, hide_invitation: hidden } = table;
    if (!changed(screens, cloth, hidden)) return;
    redraw(
      $("#tv-controls"),
      screens > 0 &&
        h(
          "p",
          { class: "split" },
          _("TVs paired: {count}", { count: screens }),
          commands.control(_("Unpair"), "unpair_tvs", { question: _("Every TV will need a new code. Go on?") }),
        ),
      commands.toggle(_("Hide the invitation on the TV"), hidden, "hide_invitation", { on: !hidden }),
    );
    const swatches = Object.entries(cloths).map(([text, label]) =>
      commands.control(label, "cloth", {
        fields: { text },
        attributes: { "data-swatch": text, "aria-pressed": String(text === cloth) },
      }),
    );
    redraw($("#cloths"), ...swatches);
  };
}
