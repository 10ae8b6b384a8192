/** Third, second and first, each as the ceremony reaches it. @import {Show} from "./show.js" @import {Placing} from "../generated/frames.js" @import {View} from "../client/types.js" */

import { worthText } from "../game/words.js";
import { $, fill, h, watcher } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { animate, flash } from "../scene/motion.js";
import { tones } from "../scene/sound.js";
import { pageOf, personItem } from "./people.js";

const [ABREAST, MOST_NAMED, CONFETTI] = [2, 8, 110];
/** By place, in hertz. */
const FANFARES = [
  [523, 659, 784, 1047, 784, 1047, 1319],
  [440, 554, 659],
  [392, 494],
];

/** @param {HTMLElement} box */
export function throwConfetti(box) {
  for (let piece = 0; piece < CONFETTI; piece++) {
    const [x, drift, spin] = [Math.random() * box.offsetWidth, Math.random() * 240 - 120, Math.random() * 1400];
    const fall = [
      `translate(${x}px, -30px) rotate3d(1, 1, 1, 0deg)`,
      `translate(${x + drift}px, ${box.offsetHeight + 30}px) rotate3d(1, 1, 1, ${spin}deg)`,
    ];
    const timing = { duration: 2400 + Math.random() * 2200, delay: Math.random() ** 2 * 3500, easing: "linear" };
    flash(box, h("i", { class: "confetti", "data-colour": piece % 12 }), { transform: fall }, timing);
  }
}

/** @param {number} place */
function stepFor(place) {
  const [people, block] = [h("ul"), h("p", { class: "block" })];
  const [element, changed, named] = [h("li", { class: `step step-${place}` }, people, block), watcher(), watcher()];

  /** @param {Placing[]} sharing @param {boolean} isNamed @param {number} page @param {boolean} moves */
  function show(sharing, isNamed, page, moves) {
    const shown = isNamed ? pageOf(sharing, MOST_NAMED, page) : [];
    if (!changed(shown, sharing.length)) return;
    element.hidden = !sharing.length;
    element.classList.toggle("shared", sharing.length > 1);
    people.className = `people ${sharing.length > ABREAST ? "many" : "few"}`;
    fill(people, ...shown.map((person) => personItem(person)));
    const amount = shown[0] && (shown[0].chips > 0 || shown[0].finalist === false) && worthText(shown[0]);
    const level = isNamed && sharing.length > ABREAST && _("{count} level", { count: sharing.length });
    fill(block, h("b", {}, place), h("span", {}, [level, amount].filter(Boolean).join(" · ")));
    if (!named(isNamed) || !isNamed || !moves) return;
    animate(
      people,
      { opacity: [0, 1, 1], transform: ["translateY(-90px) scale(1.4)", "scale(.96)", "none"] },
      { duration: 800 },
    );
    tones(FANFARES[place - 1], 0.13, 0.6);
    if (place === 1) throwConfetti($("#air"));
  }
  return { element, place, show };
}

/** @param {Show} show @returns {View} */
export function tvPodiumView(show) {
  const steps = [1, 2, 3].map(stepFor);
  fill($("#podium"), ...steps.map(({ element }) => element));
  return (_state, frame) => {
    for (const step of steps) {
      const sharing = show.act === "podium" ? show.sharing(step.place) : [];
      step.show(sharing, show.hasNamed(step.place), show.page, frame.type !== "snapshot");
    }
  };
}
