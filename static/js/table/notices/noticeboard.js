/** The place of the roads shows one pinned notice at a time. A dialog has them all, at full length. */

import { $, dialog, setText } from "../../lib/dom.js";
import { AFTER_CHANGE_MS, settle } from "../../lib/settle.js";

export function enableNoticeboard() {
  const [board, pinned, banner] = [$("#notices"), $("#pinned"), $("#connection")];
  const [more, all] = [$("#more-notices"), dialog("#all-notices")];
  /** @type {Element | null} */
  let shown = null;

  function update() {
    const first = banner.hasChildNodes() ? banner : pinned.firstElementChild;
    if (first !== shown) settle(board, AFTER_CHANGE_MS);
    shown = first;
    document.body.classList.toggle("has-notice", Boolean(first));
    if (all.open) return void (pinned.childElementCount || all.close());
    const lines = (board.clientHeight - 4) / Number.parseFloat(getComputedStyle(board).lineHeight);
    board.style.setProperty("--lines", String(Math.floor(lines)));
    more.hidden = true; // so that the words are measured at their full width
    const [words, waiting] = [pinned.firstElementChild?.firstElementChild, pinned.childElementCount - 1];
    more.hidden = !words || (!waiting && words.scrollHeight <= words.clientHeight + 1);
    setText(more, waiting > 0 ? `+${waiting}` : "…");
  }

  const changes = new MutationObserver(update);
  for (const box of [pinned, banner]) changes.observe(box, { childList: true });
  addEventListener("resize", update);
  all.addEventListener("opened", () => $("div", all).append(pinned));
  all.addEventListener("close", () => {
    more.before(pinned);
    update();
  });
  update();
}
