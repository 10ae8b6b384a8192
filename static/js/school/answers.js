/** The row of buttons under a question, for fingers, keys and screen readers. @import {Option, Question} from "./questions.js" */

import { $, $$, fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { AFTER_CHANGE_MS, settle } from "../lib/settle.js";

let box = $("#answers");

/** Each option has a digit: its own, if that is what it says, or else its place. @param {Option[]} options @param {(value: string) => void} onPick */
function offer(options, onPick) {
  const areDigits = options.every(({ label }) => /^\d$/.test(label));
  const buttons = options.map(({ value, label, looks }, at) => {
    const key = areDigits ? label : at + 1;
    const hint = options.length > 1 && !options.every((option) => /^\d+$/.test(option.label));
    const attributes = { type: "button", value, class: looks, "aria-keyshortcuts": options.length > 1 && key };
    const onclick = () => box.dataset.open && [close(), onPick(value)];
    return h("button", { ...attributes, onclick }, label, hint && h("kbd", { "aria-hidden": "true" }, key));
  });
  // A screen reader speaks only when the focus reaches another element, so each question has a group of its own.
  const before = box;
  box = h("div", { id: "answers", role: "group", "aria-labelledby": "words", tabindex: -1 });
  before.replaceWith(box);
  Object.assign(fill(box, ...buttons).dataset, { count: options.length, open: "yes" });
  settle(box, AFTER_CHANGE_MS);
  // The focus never lands on an answer, which a stray Enter would give.
  if (options.length === 1) buttons[0].setAttribute("aria-describedby", "words");
  (options.length === 1 ? buttons[0] : box).focus({ preventScroll: true });
}

/** The buttons stay in view, but take no more answers. */
export function close() {
  box.dataset.open = "";
}

/** @param {Option[]} options @returns {Promise<string>} */
export const pick = (options) => new Promise((resolve) => offer(options, resolve));

export const NEXT = [{ value: "next", label: _("Next"), looks: "primary" }];

/** @param {Question} question @param {string} given */
export function verdictOn({ options, answer }, given) {
  const label = options.find(({ value }) => value === answer)?.label;
  return given === answer
    ? h("strong", { class: "right" }, `✓ ${_("Right.")}`)
    : h("strong", { class: "wrong" }, `✗ ${_("The answer is: {answer}.", { answer: label })}`);
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || !box.offsetParent) return;
  if (event.repeat) return void (event.key === "Enter" && event.preventDefault());
  const digit = /^\d$/.test(event.key) ? event.key : /^Digit(\d)$/.exec(event.code)?.[1];
  $$(`[aria-keyshortcuts="${digit}"]`, box)[0]?.click();
});
