/** What a phone does for its owner: it stays awake, and buzzes on their turn. @import {View} from "../client/types.js" */

import { myTurn } from "../client/store.js";

/** Browsers let go of the lock when the page is hidden, and have none on plain HTTP. */
export function stayAwake() {
  function hold() {
    if ("wakeLock" in navigator && !document.hidden) {
      navigator.wakeLock.request("screen").catch((refusal) => console.info("The screen may sleep:", refusal.message));
    }
  }
  hold();
  document.addEventListener("visibilitychange", hold);
  addEventListener("pointerup", hold, { once: true }); // Safari wants a touch first
}

/** @returns {View} */
export function vibrationView() {
  let touched = false; // before that, browsers refuse and complain
  addEventListener("pointerup", () => (touched = true), { once: true });
  return (state, frame) => {
    if (touched && frame.type === "turn" && myTurn(state)) navigator.vibrate?.([90, 60, 90]);
  };
}
