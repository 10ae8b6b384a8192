/** The people on the rail. @import {Guest} from "../game/people.js" @import {Frame, Stakes, State, View} from "../client/types.js" */

import { sum } from "../client/store.js";
import { CHIP, chips } from "../game/money.js";
import { teamMark } from "../game/teams.js";
import { briefChips, LETTERS } from "../game/words.js";
import { $, fill, h, keepingFocus, nameOf, setText, watcher } from "../lib/dom.js";
import { _, pgettext } from "../lib/i18n.js";
import { avatar } from "./avatar.js";
import { computerMark, computerName } from "./computers.js";
import { animate } from "./motion.js";
import { rail, updateRail } from "./rail.js";
import { plan, planWatcher, put } from "./stage.js";

/** Someone's largest stake in a few characters, with a plus if they have others. @param {Stakes} stakes */
function stakeWords(stakes) {
  const [[spot, amount], ...others] = Object.entries(stakes).sort((a, b) => b[1] - a[1]);
  return [`stake ${spot}`, `${LETTERS[spot] ?? ""} ${briefChips(amount)}${others.length ? "+" : ""}`.trim()];
}

/** What someone is doing in this round, as a class and a text. @param {State} state @param {Guest} guest */
function playOf({ circle, round }, { player, stakes, sealed, net, chips: left }) {
  if (sealed) return ["sealed", _("Bet in")];
  if (stakes.forfeit) return ["forfeit", _("Forfeit")];
  if (net !== undefined)
    return [net > 0 ? "up" : "down", `${net > 0 ? "+" : net < 0 ? "−" : "±"}${briefChips(Math.abs(net))}`];
  if (circle?.banker === player) return ["banker", _("Banker")];
  if (circle?.punter === player) return ["player", _("Player")];
  if (sum(stakes) && round?.phase !== "betting" && (left ?? CHIP) < CHIP) return ["all-in", _("All in")];
  return sum(stakes) ? stakeWords(stakes) : null;
}

/** One place on the rail. It redraws only when something about it changes. */
function seatPlace() {
  const [element, changed, replaced] = [h("li"), watcher(), watcher()];

  /** @param {State} state @param {Guest | null | undefined} guest @param {boolean} moves */
  function show(state, guest, moves) {
    const fixed = state.circle?.seats.find((/** @type {Frame | null} */ seat) => seat && seat.player === guest?.player);
    const isYou = guest && guest.player === state.you?.player;
    const acting = guest && guest.player === state.round?.turn?.player;
    const looks = ["seat", !guest && "empty", isYou && "you", acting && "acting", fixed?.leaving && "leaving"];
    const play = guest && playOf(state, guest);
    const { nickname, colour, computer, badge: team, automatic, ready, chips: amount } = guest ?? {};
    const shown = [looks, nickname, colour, team, automatic, ready, amount, play, fixed?.warning];
    if (!changed(guest === undefined, shown)) return;
    element.className = looks.filter(Boolean).join(" ");
    element.hidden = guest === undefined;
    element.setAttribute("aria-hidden", String(!guest));
    const arrived = replaced(guest?.player);
    if (!guest) return void fill(element);
    const purse = amount !== undefined && (plan.kind === "wide" && amount < 1e8 ? chips : briefChips)(amount);
    const parts = [
      avatar(guest.nickname, colour, computer),
      h(
        "span",
        { class: "plate" },
        h(
          "span",
          { class: "who" },
          teamMark(team),
          (computer ? computerName : nameOf)(guest.nickname),
          isYou && h("span", { class: "unseen" }, ` ${_("(you)")}`),
        ),
        play && h("span", { class: `play ${play[0]}` }, play[1]),
        h("span", { class: "worth" }, purse),
      ),
      computer && computerMark(guest.nickname),
      automatic && !guest.stakes.forfeit && h("span", { class: "unseen" }, _("Automatic bet")),
      ready &&
        !automatic &&
        !computer &&
        h("span", { class: "badge ready" }, pgettext("someone has finished betting", "Ready")),
      fixed?.warning &&
        h("span", { class: "badge warned", role: "img", "aria-label": _("About to lose the seat") }, "!"),
    ];
    keepingFocus(element, () => fill(element, ...parts));
    if (arrived && moves)
      animate(element, { opacity: [0, 1], transform: ["translateY(10px)", "none"] }, { duration: 300 });
  }
  return { element, show };
}

/** @returns {View} */
export function seatsView() {
  const [list, everyone, replanned] = [$("#seats"), $("#others"), planWatcher()];
  /** @type {ReturnType<typeof seatPlace>[]} */
  let places = [];
  return (state, frame) => {
    const relaid = replanned();
    if (relaid) {
      places = plan.seats.map(seatPlace);
      fill(list, ...places.map(({ element }, index) => put(element, plan.seats[index])));
      const { x, y, width } = plan.squeeze;
      for (const [index, seat] of plan.seats.entries()) {
        places[index].element.toggleAttribute("data-right", seat.x > plan.width / 2);
        places[index].element.toggleAttribute(
          "data-under-squeeze",
          seat.x > x - 30 && seat.x < x + width + 30 && seat.y > y,
        );
      }
      put(everyone, plan.everyone);
    } else if (frame.type === "bend") return;
    updateRail(state);
    for (const [index, place] of places.entries()) place.show(state, rail[index], !relaid && !frame.still);
    const unseen = state.present.players - rail.filter(Boolean).length;
    everyone.classList.toggle("counting", unseen > 0);
    setText($("b", everyone), unseen > 0 ? `+${unseen > 999 ? `${Math.floor(unseen / 1000)}K` : unseen}` : "");
  };
}
