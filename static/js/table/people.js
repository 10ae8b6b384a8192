/** The list of everyone: who is here, and who bet and won what. @import {Guest} from "../game/people.js" @import {Frame, State, View} from "../client/types.js" */

import { sum } from "../client/store.js";
import { chips, signedChips } from "../game/money.js";
import { peopleOf } from "../game/people.js";
import { teamOf } from "../game/teams.js";
import { NAMES } from "../game/words.js";
import { $, dialog, fill, h, keepingFocus, setText, watcher } from "../lib/dom.js";
import { fetchJson } from "../lib/fetch-json.js";
import { _ } from "../lib/i18n.js";
import { listedAs } from "../scene/avatar.js";

/** @param {Frame} person @param {boolean} isYou */
function row(person, isYou) {
  const { stakes, sealed, automatic, net, chips: amount } = person;
  const remark = sealed ? _("Bet in") : automatic && !stakes.forfeit && _("Automatic bet");
  const pills = Object.entries(stakes).map(([spot, stake]) =>
    h("span", { class: `pill ${spot}` }, `${NAMES[spot]} `, h("b", {}, chips(stake))),
  );
  return h(
    "li",
    {},
    ...listedAs(person, isYou),
    h("span", { class: "pills" }, ...pills, remark && h("span", { class: "pill" }, remark)),
    net !== undefined && h("span", { class: `net ${net > 0 ? "up" : ""}` }, signedChips(net)),
    h("span", { class: "worth" }, amount !== undefined && chips(amount)),
  );
}

const REFRESH_MS = 4000;

/** Those whom the frames name stay up to date. The rest of a crowd is fetched while the list is open. @returns {View} */
export function peopleView() {
  const [panel, list, rest, more, changed] = [
    dialog("#everyone"),
    $("#people"),
    $("#more-people"),
    $("#load-people"),
    watcher(),
  ];
  /** @type {State | undefined} */
  let latest;
  /** @type {Map<number, HTMLElement>} */
  const fetched = new Map();
  let [pages, asked, timer] = [1, 0, 0];

  function draw() {
    if (!latest || !panel.open) return;
    const [{ you, present }, people] = [latest, peopleOf(latest)];
    /** @param {Guest} guest */
    const rank = ({ player, stakes }) => (player === you?.player ? Number.MAX_SAFE_INTEGER : sum(stakes));
    const shown = [...people.values()].sort((a, b) => rank(b) - rank(a));
    setText($("#everyone-count"), _("{players} at the table · {spectators} watching", present));
    if (!changed(shown, fetched.size)) return;
    keepingFocus(list, () => fill(list, ...shown.map((guest) => row(guest, guest.player === you?.player))));
    for (const [player, element] of fetched)
      if (element.hidden !== people.has(player)) element.hidden = !element.hidden;
  }

  /** @param {Frame[]} people */
  function showFetched(people) {
    fetched.clear();
    for (const person of people)
      fetched.set(person.player, row({ ...person, badge: latest && teamOf(latest, person) }, false));
    keepingFocus(rest, () => fill(rest, ...fetched.values()));
    changed();
    draw();
  }

  /** Every page that is showing, again. If one fails none is shown, since the old figures would pass for new. */
  async function load() {
    const [asking, people] = [++asked, []];
    let page = { next: 0, people: [] };
    clearTimeout(timer);
    for (let count = 0; count < pages && page && page.next !== null; count++) {
      page = await fetchJson(`/api/tables/${document.body.dataset.slug}/people/?after=${page.next}`);
      if (asking !== asked) return;
      people.push(...(page?.people ?? []));
    }
    more.hidden = page?.next === null;
    more.dataset.step = page ? "1" : "0";
    setText(more, page ? _("Show more") : _("The list could not be loaded. Try again"));
    showFetched(page ? people : []);
    timer = setTimeout(load, REFRESH_MS * pages);
  }

  more.addEventListener("click", () => {
    pages += Number(more.dataset.step ?? 0);
    more.dataset.step = "0";
    load();
  });
  panel.addEventListener("opened", () => {
    draw();
    if (latest && latest.present.players > latest.present.people.length) load();
  });
  panel.addEventListener("close", () => {
    clearTimeout(timer);
    [pages, asked, more.hidden] = [1, asked + 1, true];
    showFetched([]);
  });
  return (state, frame) => {
    latest = state;
    draw();
    if (frame.type === "renamed" && fetched.has(frame.player)) load();
  };
}
