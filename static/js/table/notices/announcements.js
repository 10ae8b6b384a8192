/** The latest announcement. A pinned one is shown on arrival too, until this browser has dismissed it. @import {View} from "../../client/types.js" */

import { h, watcher } from "../../lib/dom.js";
import { recall, remember } from "../../lib/memory.js";
import { pin } from "./messages.js";

/** @returns {View} */
export function announcementsView() {
  const changed = watcher();
  /** @type {{text: string, notice: HTMLElement} | undefined} */
  let shown;
  let pinned = "";

  /** @param {string} text @param {string} slug */
  function show(text, slug) {
    shown?.notice.remove();
    shown = {
      text,
      notice: pin("announcement", [h("bdi", {}, text)], () => text === pinned && remember(`read:${slug}`, text)),
    };
  }

  return ({ table }, frame) => {
    if (frame.type === "announcement") show(frame.text, table.slug);
    if (!changed(table.pinned)) return;
    if (shown?.text === pinned) shown.notice.remove();
    pinned = table.pinned;
    if (pinned && pinned !== recall(`read:${table.slug}`, "")) show(pinned, table.slug);
  };
}
