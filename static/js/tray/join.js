/** Joining without leaving the table. @import {App} from "../client/app.js" @import {State, View} from "../client/types.js" */

import { chips } from "../game/money.js";
import { $, $$, h, setText } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

/** After this long with no answer, the form can be sent again. The server takes a repeat for the same guest. */
const PATIENCE_MS = 8000;

/** @param {string} problem @param {boolean} [taken] */
function show(problem, taken = false) {
  setText($("#join-problem span"), problem);
  $("#join-problem").hidden = !problem;
  $("#join-problem button").hidden = !taken;
}

/** The page's other forms were drawn for a visitor. @param {Record<string, string | number>} fields */
function fillForms(fields) {
  for (const [name, value] of Object.entries(fields))
    for (const input of $$(`[name=${name}]`)) input.setAttribute("value", String(value));
}

/** @param {HTMLFormElement} form @returns {Promise<boolean>} whether this browser is now a guest's */
async function send(form) {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), PATIENCE_MS);
  const body = new URLSearchParams(/** @type {string[][]} */ ([.../** @type {any} */ (new FormData(form))]));
  try {
    const options = { method: "POST", body, headers: { Accept: "application/json" }, signal: request.signal };
    const response = await fetch(form.action, options);
    if (!response.headers.get("Content-Type")?.startsWith("application/json")) {
      form.submit(); // for the page that says what is wrong
      return false;
    }
    const { error, taken, csrf, player } = await response.json();
    if (response.ok) fillForms({ csrfmiddlewaretoken: csrf, drawn_for: player });
    show(error ?? "", taken);
    return response.ok;
  } catch {
    show(_("The table did not answer. Try again."));
    return false;
  } finally {
    clearTimeout(timer);
  }
}

/** @param {State} state @param {HTMLElement} note */
function invitationToJoin({ table, standings }, note) {
  if (note.hasAttribute("data-needs-site-name"))
    return _("A public table needs a name that nobody else on this site has.");
  if (table.status === "finished") return _("That game is over. Pick a nickname to play in the next one.");
  if (table.format_traits.has_heats) return _("Pick a nickname to play. You can join at any time.");
  const isPastHalfway = table.format_traits.ends && 2 * (standings?.played ?? 0) >= table.tournament_rounds;
  if (isPastHalfway || (table.format_traits.has_field && table.status !== "waiting"))
    return _("The tournament has started. Pick a nickname to watch, and play in the next one.");
  return _("You are watching. Pick a nickname to play with {amount} chips.", { amount: chips(table.starting_stack) });
}

/** The form goes to the page that waits for the host's answer. @param {HTMLFormElement} form @param {string} slug */
function askForPlace(form, slug) {
  form.setAttribute("action", `/t/${slug}/place/`);
  form.append(h("input", { type: "hidden", name: "action", value: "ask" }));
  form.submit();
}

/** @param {App} app @returns {View} */
export function joinView(app) {
  const form = /** @type {HTMLFormElement | undefined} */ ($$("form.join")[0]);
  const note = $$("#join-note")[0];
  let joined = false;
  $$("#ask-for-place")[0]?.addEventListener("click", () => form && askForPlace(form, app.slug), { once: true });
  form?.addEventListener("input", () => show(""));
  form?.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.hasAttribute("aria-busy")) return;
    form.setAttribute("aria-busy", "true");
    joined = await send(form);
    if (joined) app.socket.reconnect();
    else form.removeAttribute("aria-busy");
    const nickname = $("[name=nickname]", form);
    if (joined) nickname.blur();
    else nickname.focus();
  });
  return (state, frame) => {
    const { you } = state;
    if (note?.isConnected) setText(note, invitationToJoin(state, note));
    if (frame.type !== "snapshot" || !(you || joined)) return;
    for (const part of $$("[data-until-joined]")) part.remove();
    for (const part of $$("[data-once-joined]")) part.hidden = false;
    if (you) setText($("#menu-title bdi"), you.nickname);
  };
}
