/** The prize draw: names roll by, and slow down on the one that the server drew. @import {Show} from "./show.js" @import {Person, View} from "../client/types.js" */

import { listed } from "../game/words.js";
import { $, fill, h, motionAllowed, withNames } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { tones } from "../scene/sound.js";
import { DRAW_MS } from "../standings/ceremony.js";
import { personItem } from "./people.js";
import { throwConfetti } from "./podium.js";

const SHOWN_MS = 20_000;

/** @param {Show} show @returns {View} */
export function prizeDrawView(show) {
  const [box, drum, earlier] = [$("#prize-draw"), $("#prize-draw ul"), $("#prize-draw p")];
  /** @type {Person[]} */
  let draws = [];
  /** How many the room has been shown. @type {number | undefined} */
  let told;
  let [timer, isRolling] = [0, false];

  /** Beside the podium, the latest first. @param {number} count */
  function listPrizes(count) {
    const names = listed(draws.slice(0, count).reverse(), 3);
    fill($("#prizes"), ...(count ? withNames(_("Prizes: {names}", { names })) : []));
  }

  /** @param {boolean} isOn */
  function setOn(isOn) {
    box.hidden = !isOn;
    document.body.classList.toggle("drawing", isOn);
  }

  /** @param {Person} person */
  const showName = (person) =>
    fill(drum, personItem(show.rows.find(({ player }) => player === person.player) ?? person));

  /** @param {number} at which draw @param {number} left @param {number} pause */
  function roll(at, left, pause) {
    if (left <= 0) return reveal(at);
    const anyone = show.rows[Math.floor(Math.random() * show.rows.length)];
    if (motionAllowed() && anyone) showName(anyone);
    tones([700], 0, 0.04, 0.05);
    timer = setTimeout(roll, Math.min(pause, left), at, left - pause, pause * 1.13);
  }

  /** @param {number} at */
  function reveal(at) {
    box.classList.add("drawn");
    showName(draws[at]);
    listPrizes(at + 1);
    tones([523, 659, 784, 1047], 0.11, 0.6);
    throwConfetti($("#air"));
    timer = setTimeout(() => {
      isRolling = false;
      timer = setTimeout(setOn, SHOWN_MS, false);
      next();
    }, DRAW_MS / 2);
  }

  function next() {
    if (isRolling || told === undefined || told >= draws.length) return;
    clearTimeout(timer);
    isRolling = true;
    setOn(true);
    box.classList.remove("drawn");
    fill(drum, h("li", { class: "unknown" }, "?"));
    fill(earlier, ...(told ? withNames(_("Drawn so far: {names}", { names: listed(draws.slice(0, told), 5) })) : []));
    roll(told++, DRAW_MS, 50);
  }

  return ({ standings }, frame) => {
    draws = standings?.draws ?? [];
    if (told === undefined || draws.length < told) {
      clearTimeout(timer);
      [told, isRolling] = [draws.length, false];
      setOn(false);
    }
    if (frame.type === "renamed" && box.classList.contains("drawn") && frame.player === draws[told - 1]?.player)
      fill(drum, personItem(/** @type {Person} */ (frame)));
    if (!isRolling) listPrizes(told);
    next();
  };
}
