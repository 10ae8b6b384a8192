/** Help for a learner at a live table: the drawing table, lit for the cards shown, and the offer of a lesson. @import {View} from "../client/types.js" */

import { myTurn, sum, termsOf } from "../client/store.js";
import { shownCards } from "../game/rules.js";
import { $, $$, watcher } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";
import { cellsFor, light } from "./cells.js";
import { offerView } from "./offer.js";

/** @returns {View} */
export function guideView() {
  const [guide, changed, offer] = [$("#guide"), watcher(), offerView()];
  /** The round whose cards this viewer deals, with a button in the tray. @type {number | undefined} */
  let dealing;
  /** @param {boolean} open */
  const show = (open) => {
    document.body.classList.toggle("guide-open", open);
    remember("guide", open);
  };
  show(recall("guide", false));
  for (const toggle of $$("[data-guide]"))
    toggle.addEventListener("click", () => {
      show(!document.body.classList.contains("guide-open"));
      document.body.classList.add("chart-promised");
    });

  return (state, frame) => {
    offer(state, frame);
    const { round, you } = state;
    if (myTurn(state)?.options.includes("deal")) dealing = round?.id;
    const cells = round ? cellsFor(shownCards(round, "player"), shownCards(round, "banker")) : [];
    const isWhole = ["locked", "dealing"].includes(round?.phase ?? "") && dealing !== round?.id;
    const needsTray = !you || (!sum(you.stakes) && you.balance < termsOf(state).minimum);
    if (!changed(cells, isWhole, needsTray)) return;
    light(guide, cells);
    const { classList, dataset } = document.body;
    dataset.chart = isWhole ? "whole" : cells.length > 1 ? "row" : cells.length ? "natural" : "nothing";
    classList.toggle("chart-above-tray", isWhole && needsTray);
    if (isWhole || cells.length) classList.remove("chart-promised");
  };
}
