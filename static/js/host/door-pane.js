/** The panel's pane for the door: who gets in, who waits, who asks for a place, and who was removed. @import {HostCommands} from "./commands.js" @import {Frame, View} from "../client/types.js" */

import { runsTable } from "../game/roles.js";
import { $, button, dialog, fill, h, isolated, nameOf, setText, watcher, withNames } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { reloader } from "../lib/reloader.js";
import { AFTER_CHANGE_MS, settle } from "../lib/settle.js";
import { avatar } from "../scene/avatar.js";
import { pin } from "../table/notices/messages.js";
import { redraw } from "./redraw.js";

/** A crowd arrives many to the second. */
const BETWEEN_LOADS_MS = 700;
const DOORS = {
  anyone: [_("Anyone"), _("with the link")],
  approval: [_("I approve"), _("each guest")],
  members: [_("Members only"), _("no newcomers")],
};

/**
 * Rows that stay are left as they are, so that a tap which has begun on one still lands.
 * @param {HTMLElement} list @param {Frame[]} people @param {(person: Frame) => (HTMLElement | false)[]} controlsFor @param {(person: Frame) => string} [noteFor]
 */
function drawPeople(list, people, controlsFor, noteFor = () => "") {
  const wanted = new Map(people.map((person) => [JSON.stringify(person), person]));
  for (const item of /** @type {HTMLElement[]} */ ([...list.children])) {
    if (wanted.delete(item.dataset.person ?? "")) continue;
    item.remove();
    settle(list, AFTER_CHANGE_MS); // the next row moves under the finger
  }
  for (const [key, person] of wanted) {
    const who = h("span", { class: "who" }, nameOf(person.nickname), h("small", {}, noteFor(person)));
    const face = avatar(person.nickname, person.colour, person.computer);
    list.append(h("li", { "data-person": key }, face, who, ...controlsFor(person)));
  }
}

/** @param {Frame} request */
const aboutRequest = ({ number, here }) =>
  here
    ? _("Number {number}. That player is still connected.", { number: String(number) })
    : _("Number {number}", { number: String(number) });

/** @param {HostCommands} commands @param {() => void} showDoor @returns {View} */
export function doorView(commands, showDoor) {
  const [{ app }, changed, news] = [commands, watcher(), watcher()];
  /** @type {{waiting: Frame[], requests: Frame[], removed: Frame[]}} */
  let door = { waiting: [], requests: [], removed: [] };
  /** @type {HTMLElement | undefined} */
  let notice;
  const isWanted = () =>
    Boolean(app.state && runsTable(app.state) && app.state.table.status !== "closed" && app.isOpen);
  const load = reloader(`/api/tables/${app.slug}/door/`, BETWEEN_LOADS_MS, isWanted, (answer) => {
    door = answer ?? door;
    draw();
  });

  /** @param {Frame} asked */
  const give = ({ request }) =>
    commands.control(_("Give it back"), "answer_request", {
      fields: { request, on: true },
      attributes: { class: "primary" },
    });
  /** @param {Frame} person */
  const letIn = ({ player }) =>
    commands.control(_("Let in"), "admit", { fields: { player }, attributes: { class: "primary" } });
  /** @param {string} action @param {Frame} fields @param {Frame} person */
  const refuse = (action, fields, { nickname }) =>
    commands.control("✕", action, { fields, attributes: { "aria-label": _("Turn {nickname} away", { nickname }) } });
  const letAllIn = commands.control(_("Let everyone in"), "admit_all");
  fill($("#waiting .split span"), letAllIn);

  /** On the table's page, one person is answered with one tap. */
  function summary() {
    const [{ waiting, requests }, see] = [door, button(_("See who"), showDoor)];
    const [only] = [...requests, ...waiting];
    if (waiting.length + requests.length > 1)
      return [_("At the door: {count}.", { count: waiting.length + requests.length }), " ", see];
    const named = { nickname: isolated(only.nickname), number: String(only.number) };
    if (!only.request) return [...withNames(_("{nickname} is at the door.", named)), " ", letIn(only)];
    if (only.here)
      return [...withNames(_("Someone asks for the place of {nickname}, who is still here.", named)), " ", see];
    return [...withNames(_("{nickname} lost their place (number {number}).", named)), " ", give(only)];
  }

  function draw() {
    const { waiting, requests, removed } = door;
    const count = isWanted() ? waiting.length + requests.length : 0;
    setText($("#door-count"), String(count));
    $("#door-count").hidden = !count;
    $("#host-toggle").classList.toggle("unread", count > 0);
    [$("#place-requests").hidden, $("#waiting").hidden, $("#removed").hidden] = [requests, waiting, removed].map(
      ({ length }) => !length,
    );
    setText($("#waiting h3"), _("Waiting: {count}", { count: waiting.length }));
    setText($("#removed summary"), _("Removed: {count}", { count: removed.length }));
    drawPeople(
      $("#place-requests ul"),
      requests,
      (asked) => [give(asked), refuse("answer_request", { request: asked.request, on: false }, asked)],
      aboutRequest,
    );
    drawPeople($("#waiting ul"), waiting, (person) => [
      letIn(person),
      refuse("remove", { player: person.player }, person),
    ]);
    drawPeople($("#removed ul"), removed, ({ player }) => [
      commands.hideName(player),
      commands.control(_("Let back in"), "readmit", { fields: { player } }),
    ]);
    if (!news(count && [waiting, requests])) return;
    notice?.remove();
    if (count) notice = pin("announcement", summary());
  }

  dialog("#host").addEventListener("opened", load);
  return (state, frame) => {
    const { door: setting, filters_words: filters, requires_sign_in: requires, status } = state.table;
    const isNew = changed(setting, filters, requires, status === "closed", runsTable(state));
    if (
      isNew ||
      ["door", "snapshot"].includes(frame.type) ||
      (frame.type === "refused" && frame.command?.type === "host")
    )
      load();
    if (!isNew) return;
    draw();
    const choices = Object.entries(DOORS).map(([text, [label, more]]) => {
      const choice = commands.control(label, "set_door", {
        fields: { text },
        attributes: { "data-door": text, "aria-pressed": String(text === setting) },
      });
      choice.append(" ", h("small", {}, more));
      return choice;
    });
    redraw($("#doors"), ...choices);
    redraw(
      $("#door-controls"),
      commands.toggle(_("Keep rude words out of names and chat"), filters, "filter_words", { on: !filters }),
      (requires || "hasProviders" in $("#door-controls").dataset) &&
        commands.toggle(_("Newcomers must sign in, so that a removal sticks"), requires, "require_sign_in", {
          on: !requires,
        }),
      commands.control(_("Replace the invitation"), "replace_invitation", {
        question: _("The old link and code will stop working. Go on?"),
      }),
    );
  };
}
