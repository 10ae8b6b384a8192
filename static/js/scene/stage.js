/** Picks a plan for the screen and the table, and sets the scene by it. @import {Box, Needs, Plan, Point} from "./plans/shapes.js" @import {State, View} from "../client/types.js" */

import { cloth } from "../art/cloth.js";
import { termsOf } from "../client/store.js";
import { styleTraitsOf } from "../game/traits.js";
import { $, fill, watcher } from "../lib/dom.js";
import { compactPlan } from "./plans/compact.js";
import { widePlan } from "./plans/wide.js";

/** The plan in force. It is replaced, never changed, so a view can tell that it must place things again. @type {Plan} */
export let plan;

/** @template {HTMLElement} T @param {T} element @param {Point | Box} where */
export function put(element, where) {
  Object.assign(element.style, { left: `${where.x}px`, top: `${where.y}px` });
  if ("height" in where) Object.assign(element.style, { width: `${where.width}px`, height: `${where.height}px` });
  return element;
}

/** Makes a check that is true once for each new plan. */
export function planWatcher() {
  /** @type {Plan | undefined} */
  let seen;
  return () => {
    const before = seen;
    seen = plan;
    return seen !== before;
  };
}

/** @param {number} width @param {number} height @param {Needs} needs */
const planForScreen = (width, height, needs) =>
  (width >= 760 && height > 440 && width / height >= 1.3 ? widePlan : compactPlan)(width, height, needs);

/** @param {number} width @param {number} height @param {State} state @param {typeof planForScreen} planFor */
function setStage(width, height, state, planFor) {
  const [terms, { house_banked, seated }, scene] = [termsOf(state), styleTraitsOf(state), $("#scene")];
  const needs = {
    sideBets: house_banked ? terms.side_bets : [],
    houseBanked: house_banked,
    seats: seated ? terms.seats : 0,
  };
  plan = planFor(width, height, needs);
  const corner = { x: (width - plan.width * plan.scale) / 2, y: (height - plan.height * plan.scale) / 2 };
  put(scene, { ...corner, width: plan.width, height: plan.height });
  scene.style.transform = `scale(${plan.scale})`;
  scene.style.setProperty("--card", `${plan.cardWidth}px`);
  scene.className = `${plan.kind} ${seated ? "seated" : ""}`;
  fill($("#cloth"), cloth(plan, state.table.cloth));
  scene.dataset.cloth = state.table.cloth;
  put($(".call"), plan.call);
  put($(".crest"), plan.middle);
  put($(".clock.centre"), plan.middle);
  put($(".clock.corner"), plan.corner);
}

/** Must run before the other views. @param {() => void} redraw runs them all again @returns {View} */
export function stageView(redraw, planFor = planForScreen) {
  const [felt, changed] = [$(".felt"), watcher()];
  let size = [felt.clientWidth, felt.clientHeight];
  new ResizeObserver(() => {
    size = [felt.clientWidth, felt.clientHeight];
    redraw();
  }).observe(felt);
  return (state) => {
    const { style, side_bets, seats } = termsOf(state);
    const [width, height] = size.map((length) => Math.max(length, 1));
    if (changed(size, style, side_bets, seats, state.table.cloth)) setStage(width, height, state, planFor);
    const stage = state.round?.cards.length || state.round?.face_down.length ? "cards" : "empty";
    if (felt.dataset.stage !== stage) felt.dataset.stage = stage;
  };
}
