/** Backing someone who is still in. @import {App} from "../client/app.js" @import {Child} from "../lib/dom.js" @import {Placing} from "../generated/frames.js" @import {Person, State} from "../client/types.js" */

import { isBeforeFinal } from "../game/evening.js";
import { h } from "../lib/dom.js";
import { isStillIn } from "./rules.js";

/** Not in a heat, after which everyone plays again. @param {State} state */
export function mayBack(state) {
  const { party, you } = state;
  return Boolean(party && party.stage !== "over" && you && !isStillIn(you) && !isBeforeFinal(state));
}

/** Only an entrant's row says whether they are out. @param {Placing} row */
export const isBackable = (row) => row.out === null;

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
