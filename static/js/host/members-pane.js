/** The panel's list of people, with its search. @import {HostCommands} from "./commands.js" @import {Roster} from "./roster.js" @import {Frame, State, View} from "../client/types.js" */

import { chips } from "../game/money.js";
import { roleOf } from "../game/roles.js";
import { WAYS } from "../generated/game.js";
import { $, fill, h, isolated, nameOf, setText, watcher } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { searchable } from "../lib/searchable.js";
import { avatar } from "../scene/avatar.js";

const PAGE = 30;

/** @param {State["table"]} table @param {Frame} member */
export function summaryOf(table, member) {
  const role = roleOf(table, member.player);
  const notes = [
    role === "host" && _("Host"),
    role === "cohost" && _("Co-host"),
    member.computer && _("Computer"),
    member.team && isolated(member.team),
    member.sits_out ? _("Not playing") : !member.playing && _("Watching"),
    member.out && _("Out"),
    member.muted && _("Muted"),
    !member.here && _("Away"),
  ];
  return [
    avatar(member.nickname, member.colour, member.computer),
    h(
      "span",
      { class: "who" },
      nameOf(member.nickname),
      h("small", {}, member.gone ? _("Removed") : notes.filter(Boolean).join(" · ")),
    ),
    h("span", { class: "member-chips" }, chips(member.chips)),
  ];
}

/** @param {HostCommands} commands @param {Roster} roster @param {(player: number) => void} onChoose @returns {View} */
export function membersView(commands, roster, onChoose) {
  const [list, filter, more] = [$("#members"), $("#member-filter"), $("#more-members")];
  const search = /** @type {HTMLInputElement} */ ($("#member-search"));
  const way = /** @type {HTMLSelectElement} */ ($("#add-computer select"));
  /** @type {Map<number, {item: HTMLElement, changed: ReturnType<typeof watcher>}>} */
  const drawn = new Map();
  /** While the filter is on: who has needed the host since then, in that order. @type {Set<number> | null} */
  let waiting = null;
  let most = PAGE;

  /** @param {State["table"]} table @param {Frame} member */
  function itemFor(table, member) {
    const { player } = member;
    const row = drawn.get(player) ?? {
      item: h("li", {}, h("button", { type: "button", "data-member": player, onclick: () => onChoose(player) })),
      changed: watcher(),
    };
    drawn.set(player, row);
    if (row.changed(member, roleOf(table, player))) {
      fill($("button", row.item), ...summaryOf(table, member)).classList.toggle("quiet", Boolean(member.gone));
    }
    return row.item;
  }

  function draw() {
    const table = commands.app.state?.table;
    if (!table) return;
    const needing = roster.members.filter((member) => member.may_admit || member.may_rebuy);
    for (const { player } of needing) waiting?.add(player);
    const wanted = searchable(search.value);
    const among = waiting ? [...waiting].flatMap((player) => roster.find(player) ?? []) : roster.rows;
    const found = among.filter((member) => searchable(member.nickname).includes(wanted));
    const items = found.slice(0, most).map((member) => itemFor(table, member));
    // Rows that stay are left where they are, so that a tap which has begun on one still lands.
    for (const item of [...list.children]) if (!items.some((kept) => kept === item)) item.remove();
    for (const [place, item] of items.entries())
      if (list.children[place] !== item) list.insertBefore(item, list.children[place] ?? null);
    more.hidden = found.length <= most;
    filter.hidden = !waiting && needing.length === 0;
    setText(filter, _("To let in or rebuy: {count}", { count: needing.length }));
    const counts = { found: found.length, count: roster.members.length };
    const count = wanted || waiting ? _("{found} of {count}", counts) : _("People: {count}", counts);
    const isStale = roster.outOfDate || !commands.app.isOpen;
    list.classList.toggle("stale", isStale);
    setText($("#member-count"), isStale ? _("The list is out of date. Trying again…") : count);
  }

  function startOver() {
    most = PAGE;
    $("#member-scroll").scrollTop = 0;
    draw();
  }
  search.addEventListener("input", startOver);
  filter.addEventListener("click", () => {
    waiting = waiting ? null : new Set();
    filter.setAttribute("aria-pressed", String(Boolean(waiting)));
    startOver();
  });
  more.addEventListener("click", () => {
    most += PAGE;
    draw();
  });
  way.append(...Object.entries(WAYS).map(([value, { name }]) => h("option", { value }, name)));
  $("#add-computer").addEventListener("submit", (event) => {
    event.preventDefault();
    commands.send("add_computer", way.value ? { text: way.value } : {});
  });
  return (_state, frame) => {
    if (["roster", "table", "renamed", "connection"].includes(frame.type)) draw();
  };
}
