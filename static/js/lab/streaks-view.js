/** The streaks' picture, which is a table too. @import {Followers} from "./streaks.js" */

import { h } from "../lib/dom.js";
import { numberText, percent } from "../lib/formats.js";
import { _ } from "../lib/i18n.js";
import { LONGEST } from "./streaks.js";

/** @param {Record<string, number>} next @param {number} at */
function row(next, at) {
  const times = next.banker + next.player;
  const parts = Object.entries({ banker: _("Banker"), player: _("Player") }).map(([hand, name]) => {
    const part = h(
      "span",
      { class: hand },
      h("span", { class: "unseen" }, `${name} `),
      `${percent(next[hand] / times, 1)} `,
    );
    part.style.width = `${(100 * next[hand]) / times}%`;
    return part;
  });
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, at + 1 === LONGEST ? `${LONGEST}+` : at + 1),
    h("td", {}, h("div", { class: "shares" }, ...parts)),
    h("td", {}, numberText(times)),
  );
}

/** @param {Followers} followers */
export function streakTables(followers) {
  const captions = { banker: _("After a streak of Banker"), player: _("After a streak of Player") };
  return Object.entries(captions).map(([hand, caption]) =>
    h(
      "table",
      { class: "figures streaks" },
      h("caption", {}, caption),
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          h("th", {}, _("In a row")),
          h(
            "th",
            { class: "text" },
            _("Who won next"),
            " ",
            h("span", { class: "pill banker" }, _("Banker")),
            " ",
            h("span", { class: "pill player" }, _("Player")),
          ),
          h("th", {}, _("Times")),
        ),
      ),
      h("tbody", {}, ...followers[hand].map(row)),
    ),
  );
}
