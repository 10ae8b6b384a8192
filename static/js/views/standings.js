/** A private table's standings, and a tournament's podium. @import {App} from "../app.js" @import {Frame, View} from "../types.js" */

import { $, dialog, fill, h, nameOf, watcher } from "../dom.js";
import { _ } from "../i18n.js";
import { chips } from "../money.js";
import { avatar } from "./people.js";

/** @param {App} app @returns {View} */
export function standingsView(app) {
  const [podium, changed, ended] = [dialog("#podium"), watcher(), watcher()];
  $("#play-again").addEventListener("click", () => app.send("host", { action: "play_again" }));
  return ({ standings, table, you }) => {
    if (!changed(standings, table, you?.player)) return;
    $("#standings").hidden = !standings;
    /** @type {Frame[]} */
    const rows = standings?.rows ?? [];
    const items = rows.map((row) =>
      h(
        "li",
        { class: row.player === you?.player && "you" },
        h("span", { class: "place" }, row.place ?? "–"),
        avatar(row.nickname, row.colour),
        h("span", { class: "who" }, nameOf(row.nickname)),
        h("span", {}, chips(row.chips)),
      ),
    );
    fill($("#standings ol"), ...items);
    const steps = [1, 2, 3].map((place) => {
      const sharing = rows.filter((row) => row.place === place);
      const names = sharing.flatMap(({ nickname, colour }) => [avatar(nickname, colour), nameOf(nickname)]);
      return (
        sharing.length > 0 &&
        h(
          "li",
          { class: `step step-${place}` },
          ...names,
          h("span", { class: "block" }, h("b", {}, place), _("{amount} chips", { amount: chips(sharing[0].chips) })),
        )
      );
    });
    fill($("ol", podium), ...steps);
    $("#play-again").hidden = table.host !== you?.player;
    const finished = table.status === "finished";
    if (!ended(finished)) return;
    if (finished) podium.showModal();
    else podium.close();
  };
}
