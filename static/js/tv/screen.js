/** The TV is drawn at one size, and scaled to whatever shows it. */

import { $ } from "../lib/dom.js";
import { stayAwake } from "../table/device.js";

const IDLE_MS = 3000;

/** The pointer and the few buttons show only while someone is at the controls. */
export function fillScreen() {
  const screen = $("#screen");
  function fit() {
    const scale = Math.min(innerWidth / screen.offsetWidth, innerHeight / screen.offsetHeight);
    screen.style.transform = `translate(-50%, -50%) scale(${scale})`;
  }
  fit();
  addEventListener("resize", fit);
  stayAwake();

  let idle = 0;
  for (const gesture of ["pointermove", "pointerdown", "keydown"]) {
    addEventListener(gesture, () => {
      document.body.classList.add("attended");
      clearTimeout(idle);
      idle = setTimeout(() => document.body.classList.remove("attended"), IDLE_MS);
    });
  }
  /* eslint-disable compat/compat -- where there is no full screen, there is no button */
  $("#full-screen").hidden = !document.fullscreenEnabled;
  $("#full-screen").addEventListener("click", () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
  );
}
