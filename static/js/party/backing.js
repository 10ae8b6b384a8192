/** Backing someone who is still in. @import {App} from "../client/app.js" @import {Child} from "../lib/dom.js" @import {Person, State} from "../client/types.js" */

import { h } from "../lib/dom.js";
import { isStillIn } from "./rules.js";

/** @param {State} state */
export const mayBack = ({ party, you }) => Boolean(party && party.stage !== "over" && you && !isStillIn(you));

/** Counting a choice that is still on its way. @param {App} app @returns {number | null} */
export const backedNow = (app) =>
  [...app.socket.pending.values()].filter(({ type }) => type === "back").pop()?.player ??
  app.state?.you?.backing ??
  null;

/** @param {App} app @param {Person} person @param {Child[]} label */
export const backButton = (app, { player }, ...label) =>
  h(
    "button",
    {
      type: "button",
      name: `back-${player}`,
      "data-backs": player,
      "aria-pressed": String(backedNow(app) === player),
      onclick: () => backedNow(app) === player || app.send("back", { player }),
    },
    ...label,
  );
