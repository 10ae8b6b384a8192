/** What the operator did to this account, and names that have changed in passing messages. @import {App} from "../../client/app.js" @import {View} from "../../client/types.js" */

import { $, $$, isolated, watcher, withNames } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";

const NEW_COOKIE_MS = 500;
const PASSING = ":is(#toast, #pinned, #bubbles) bdi[translate=no]";

/** If this is lost, the next page says it again. */
function markRead() {
  const token = $$("[name=csrfmiddlewaretoken]")[0]?.getAttribute("value") ?? "";
  const options = { method: "POST", headers: { "X-CSRFToken": token } };
  fetch("/account/news-read/", { ...options, redirect: "manual" }).catch(() => null);
}

/** @param {App} app @param {(kind: string, content: (Node | string)[], onDismiss?: () => void) => HTMLElement} pin @returns {View} */
export function accountNoticesView(app, pin) {
  const news = /** @type {HTMLTemplateElement} */ ($("#account-news"));
  const told = news.content.querySelector("span");
  let notice = told && pin("announcement", [told], markRead);
  let [isBanned, mayBeUnbanned] = [news.hasAttribute("data-banned"), false];
  const statusChanged = watcher();
  // The server closes a socket whose account has changed. A lifted ban needs only a new one; all else needs a new page.
  app.statusViews.push((status) => {
    if (!statusChanged(status) || status !== "signed_out") return;
    mayBeUnbanned = isBanned;
    setTimeout(() => (isBanned ? app.socket.reconnect() : location.reload()), NEW_COOKIE_MS);
  });
  return ({ you }, { type, player, nickname, imposed, by_host, before }) => {
    if (type === "snapshot" && isBanned && you) {
      notice?.remove();
      isBanned = false;
    } else if (type === "snapshot" && isBanned && mayBeUnbanned) location.reload();
    if (type !== "renamed") return;
    for (const name of $$(PASSING)) if (before.includes(name.textContent)) name.textContent = nickname;
    if (player !== you?.player) return;
    for (const name of $$("#menu-title bdi")) name.textContent = nickname;
    notice?.remove();
    const words = _("The operator has changed your nickname to {nickname}.", { nickname: isolated(nickname) });
    if (by_host)
      notice = pin(
        "announcement",
        withNames(_("The host has changed your name here to {nickname}.", { nickname: isolated(nickname) })),
      );
    if (imposed) notice = pin("announcement", withNames(words), markRead);
  };
}
