/** One line of news at a time, along the top, where it covers no cards. @import {App} from "../client/app.js" @import {Show} from "./show.js" @import {Placing} from "../generated/frames.js" @import {Frame, View} from "../client/types.js" */

import { Witness } from "../fair/witness.js";
import { chipNews } from "../game/chip-news.js";
import { courseNews } from "../game/course-news.js";
import { chips } from "../game/money.js";
import { listed } from "../game/words.js";
import { $, $$, fill, h, isolated, watcher, withNames } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { animate } from "../scene/motion.js";

const [BRIEF_MS, LONG_MS, MOST_WAITING] = [3500, 15_000, 6];

/** @param {Frame} frame */
function newsOf({ type, call, nickname, used }) {
  const values = { nickname: isolated(nickname) };
  if (type === "tournament" && call?.code === "tournament_starts")
    return _("{count} players, one winner. Good luck!", call);
  if (type === "recovery")
    return used
      ? _("{nickname} is back, in another browser.", values)
      : _("The host made a link to let {nickname} back in.", values);
  return "";
}

/** @param {Placing[]} rows */
const soleLeader = ([first, second]) => (first?.place === 1 && second && second.place !== 1 ? first : undefined);

/** What a hand did to the standings. @param {Placing[]} before @param {Placing[]} after */
function upsets(before, after) {
  const wasIn = new Set(before.filter(({ out }) => !out).map(({ player }) => player));
  const broke = after.filter(({ player, out }) => out === "broke" && wasIn.has(player));
  const [leader, names] = [soleLeader(after), listed(broke, 3)];
  return [
    leader &&
      leader.player !== soleLeader(before)?.player &&
      _("{nickname} takes the lead", { nickname: isolated(leader.nickname) }),
    broke.length && ngettext("{names} is out of chips", "{names} are out of chips", broke.length, { names }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {App} app @param {Show} show @returns {View} */
export function newsView(app, show) {
  const box = $("#news");
  /** @type {{text: string, kind: string}[]} */
  let waiting = [];
  /** @type {Placing[]} */
  let rows = [];
  let timer = 0;
  /** It fills the line whenever there is no news, and no cards are being dealt. */
  let pinned = "";
  const [changeOfCourse, actChanged] = [courseNews(), watcher()];
  /** @type {number | null | undefined} */
  let minimum;

  function next() {
    const fresh = waiting.shift();
    const item = fresh ?? (pinned ? { text: pinned, kind: "announcement" } : undefined);
    clearTimeout(timer);
    timer = fresh ? setTimeout(next, fresh.kind ? LONG_MS : BRIEF_MS) : 0;
    fill(
      box,
      item &&
        h("p", { class: `${item.kind} ${item.text.length > 56 ? "long" : ""}`, dir: "auto" }, ...withNames(item.text)),
    );
    if (item) animate(box, { opacity: [0, 1], transform: ["translateY(-100%)", "none"] }, { duration: 350 });
  }

  /** News with a `kind` goes first, and stays longer. @param {string} text @param {string} [kind] */
  function tell(text, kind = "") {
    if (!text) return;
    waiting = kind ? [{ text, kind }, ...waiting] : [...waiting, { text, kind }].slice(-MOST_WAITING);
    if (kind || !timer) next();
  }

  const witness = new Witness(app, ({ flaws }) => {
    if (flaws.length) tell(_("A hand failed its check. Your phone has the details."), "failure");
  });
  return (state, frame) => {
    if (frame.type !== "bend") witness.observe(state, frame);
    for (const old of frame.type === "renamed" ? frame.before : []) {
      for (const item of waiting) item.text = item.text.split(isolated(old)).join(isolated(frame.nickname));
      for (const name of $$("#news bdi, #air bdi")) if (name.textContent === old) name.textContent = frame.nickname;
    }
    // What happened in a hand is no longer news once the break or the podium is on.
    if (actChanged(show.act) && ["break", "podium"].includes(show.act)) {
      waiting = waiting.filter(({ kind }) => kind);
      if (!$$("#news .announcement, #news .failure").length) next();
    }
    if (frame.type === "announcement") tell(frame.text, "announcement");
    // In a break it takes turns with the event's name and the clock, which it covers.
    const hasRoom = show.act === "break" ? show.page % 3 > 0 : ["waiting", "still"].includes(show.act);
    const standing = hasRoom ? state.table.pinned : "";
    if (standing !== pinned) {
      pinned = standing;
      if (!timer) next();
    }
    tell(changeOfCourse(state));
    tell(chipNews(frame) || newsOf(frame));
    const least = state.party && state.round?.terms.minimum;
    if (frame.type === "betting" && minimum && least && least > minimum)
      tell(_("The minimum rises to {minimum}.", { minimum: chips(least) }));
    minimum = least;
    // In an evening, the news is of the heat in play.
    const racing = state.evening ? show.heatRows : show.rows;
    const isNews = frame.type !== "snapshot" && rows.length && state.table.format_traits.ends && show.act === "play";
    if (isNews && !show.keepsSecret) tell(upsets(rows, racing));
    rows = racing;
  };
}
