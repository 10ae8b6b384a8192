/** A finished round: replayed step by step through the table's own reducer, and checked. @import {Frame, State} from "../client/types.js" */

import { reduce } from "../client/store.js";
import { flawsText } from "../fair/flaws.js";
import { checkRecord } from "../fair/proof.js";
import { reasonsOf } from "../fair/verdicts.js";
import { NO_FORMAT } from "../game/traits.js";
import { $, fill, h, setText } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { sceneViews } from "../scene/index.js";
import { tipsView } from "../scene/tips.js";

const STEP_MS = 1400;
/** @type {Frame[]} */
const steps = JSON.parse($("#replay").dataset.steps ?? "[]");
const roads = { beads: [], big: [], big_eye: [], small: [], cockroach: [] };
const result = steps.find(({ type }) => type === "result");
/** The steps say who bet what only at the end, but the chips were there all along. @type {Frame[]} */
const bettors = result?.bettors ?? [];
const dealt = steps.filter(({ type }) => type === "card").length;
const opening = {
  type: "snapshot",
  seq: 0,
  table: {
    status: "open",
    format_traits: NO_FORMAT,
    teams: [],
    terms: steps[0].terms,
    cloth: $("#replay").dataset.cloth,
  },
  roads,
  round: null,
  you: null,
  shoe_info: result && { ...result.shoe_info, cards_left: result.shoe_info.cards_left + dealt },
  present: { players: bettors.length, people: [] },
  stakes: { round: steps[0].round, totals: {}, bettors },
};
const viewer = { state: /** @type {State | null} */ (null), isOpen: false, expected: { stakes: {} } };
const views = [...sceneViews(viewer, () => {}), tipsView()];
const slider = /** @type {HTMLInputElement} */ ($("#position"));
let timer = 0;

/** @param {number} wanted */
function show(wanted) {
  const position = Math.min(Math.max(wanted, 0), steps.length - 1);
  const state = /** @type {State} */ (steps.slice(0, position + 1).reduce(reduce, reduce(null, opening)));
  viewer.state = state;
  for (const view of views) view(state, position === slider.valueAsNumber + 1 ? steps[position] : opening);
  slider.value = String(position);
  setText($("#step-count"), _("Step {step} of {steps}", { step: position + 1, steps: steps.length }));
  if (position === steps.length - 1) stop();
}

function stop() {
  clearInterval(timer);
  timer = 0;
  setText($("#play"), _("Replay"));
}

function play() {
  if (slider.valueAsNumber === steps.length - 1) show(0);
  timer = setInterval(() => show(slider.valueAsNumber + 1), STEP_MS);
  setText($("#play"), _("Pause"));
}

slider.max = String(steps.length - 1);
slider.addEventListener("input", () => [stop(), show(slider.valueAsNumber)]);
$("#back").addEventListener("click", () => [stop(), show(slider.valueAsNumber - 1)]);
$("#forward").addEventListener("click", () => [stop(), show(slider.valueAsNumber + 1)]);
$("#play").addEventListener("click", () => (timer ? stop() : play()));
show(steps.length - 1);

const flaws = checkRecord(JSON.parse($("#verdict").dataset.record ?? "{}"));
const failed = h("p", { class: "message error", role: "alert" }, `${_("Check failed")}: ${flawsText(flaws)}`);
fill(
  $("#verdict"),
  flaws.length
    ? failed
    : h("p", { class: "message" }, `✓ ${_("Your browser has just redone these steps, and they hold.")}`),
  ...reasonsOf(steps[0].round).map((reason) => h("p", { class: "quiet" }, reason)),
);
