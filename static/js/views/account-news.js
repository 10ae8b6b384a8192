/** What the operator did to this account, and names that have changed in passing messages. @import {View} from "../types.js" */

import { $$, isolated, withNames } from "../dom.js";
import { _ } from "../i18n.js";

const PASSING = ":is(#toast, #pinned, #bubbles) bdi[translate=no]";

/** If this is lost, the next page says it again. */
function markRead() {
  const token = $$("[name=csrfmiddlewaretoken]")[0]?.getAttribute("value") ?? "";
  const options = { method: "POST", headers: { "X-CSRFToken": token } };
  fetch("/account/news-read/", { ...options, redirect: "manual" }).catch(() => null);
}

/** @param {(kind: string, content: (Node | string)[], onDismiss?: () => void) => HTMLElement} pin @returns {View} */
export function accountNewsView(pin) {
  const told = /** @type {HTMLTemplateElement | undefined} */ ($$("#account-news")[0])?.content.querySelector("span");
  let notice = told && pin("announcement", [told], markRead);
  return ({ you }, { type, player, nickname, imposed, before }) => {
    if (type !== "renamed") return;
    for (const name of $$(PASSING)) if (before.includes(name.textContent)) name.textContent = nickname;
    if (player !== you?.player) return;
    for (const name of $$("#menu-title bdi")) name.textContent = nickname;
    notice?.remove();
    const words = _("The operator has changed your nickname to {nickname}.", { nickname: isolated(nickname) });
    if (imposed) notice = pin("announcement", withNames(words), markRead);
  };
}
