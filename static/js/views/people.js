/** Who is here, and who bet and won what. @import {Frame, View} from "../types.js" */

import { $, fill, h, setText, watcher } from "../dom.js";
import { _ } from "../i18n.js";
import { chips, signedChips } from "../money.js";
import { sum } from "../store.js";
import { NAMES } from "../words.js";

const MOST_NAMED = 20;

/** @param {string} nickname */
export const avatar = (nickname) =>
  h("span", { class: "avatar", "aria-hidden": "true" }, [...nickname][0]?.toUpperCase());

/** @param {Frame} person @param {boolean} isYou */
function row({ nickname, stakes = {}, staked, returned }, isYou) {
  const pills = Object.entries(stakes).map(([spot, amount]) =>
    h("span", { class: `pill ${spot}` }, `${NAMES[spot]} `, h("b", {}, chips(amount))),
  );
  const net =
    returned !== undefined &&
    h("span", { class: `net ${returned > staked ? "up" : ""}` }, signedChips(returned - staked));
  const name = h("span", { class: "who" }, h("bdi", {}, nickname), isYou && ` ${_("(you)")}`);
  return h("li", {}, avatar(nickname), name, h("span", { class: "pills" }, ...pills), net);
}

/** @returns {View} */
export function peopleView() {
  const [list, heading, changed] = [$("#people"), $("#head-count"), watcher()];
  return ({ round, stakes, present, you }, frame) => {
    if (frame.type === "sent") return; // the tapped chip is drawn first; this list follows with the ack
    /** @type {Frame[]} */
    const bettors = round?.result?.bettors ?? (stakes.round === round?.id ? stakes.bettors : []);
    const others = [
      ...bettors,
      ...present.people.filter(
        (/** @type {Frame} */ { player }) => !bettors.some((bettor) => bettor.player === player),
      ),
    ];
    const shown = others.slice(0, MOST_NAMED).filter(({ player }) => player !== you?.player);
    if (you) {
      const settled = you.last?.round === round?.id && sum(you.stakes) ? you.last : {};
      shown.unshift({ player: you.player, nickname: you.nickname, ...settled, stakes: you.stakes });
    }
    if (!changed(shown, present.players, present.spectators)) return;
    setText(heading, _("{players} at the table · {spectators} watching", present));
    const more = present.players - shown.length;
    fill(
      list,
      ...shown.map((person) => row(person, person.player === you?.player)),
      more > 0 && h("li", { class: "quiet" }, _("and {more} more", { more })),
    );
  };
}
