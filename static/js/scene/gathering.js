/** On the TV, before a tournament starts: who is in so far. @import {Frame, View} from "../types.js" */

import { $, fill, h, nameOf, setText, watcher } from "../dom.js";
import { _ } from "../i18n.js";
import { avatar } from "../views/people.js";

/** @returns {View} */
export function gatheringView() {
  const [box, changed] = [$("#gathering"), watcher()];
  return ({ table, present }) => {
    if (!changed(table.status, present)) return;
    box.hidden = table.status !== "waiting";
    setText($("h2", box), present.players ? _("{players} at the table", present) : _("Scan the code to be the first."));
    /** @type {Frame[]} */
    const people = box.hidden ? [] : present.people;
    fill(
      $("ul", box),
      ...people.map(({ nickname, colour }) =>
        h("li", {}, avatar(nickname, colour), h("span", { class: "who" }, nameOf(nickname))),
      ),
    );
  };
}
