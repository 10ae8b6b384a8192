/** Sends the forms marked `data-in-place` without leaving the page, and floats the answer over it. */

import { $$, fill, h } from "../lib/dom.js";
import { fetchPage } from "../lib/refresh.js";

const TOAST_MS = 6000;
/** Pause becomes Resume under the finger, so the second half of a double tap has to miss it. */
const DOUBLE_TAP_MS = 700;

const toast = h("div", { class: "toast", role: "status" });
let fading = 0;

/** @param {string} kind @param {string} text */
function say(kind, text) {
  clearTimeout(fading);
  fill(toast, h("p", { class: kind }, text));
  fading = setTimeout(() => fill(toast), TOAST_MS);
}

/** @param {HTMLFormElement} form @param {string} url */
async function send(form, url) {
  const answer = await fetchPage(url, { method: "POST", body: new FormData(form) });
  if (!answer) return say("error", "No answer. It may have gone through, and it is safe to tap again.");
  const said = $$(".messagelist li", answer.page).pop();
  if (answer.page.querySelector("#login-form")) return say("error", "Nothing was done: you are logged out.");
  if (!answer.response.ok || !said)
    return say("error", `That failed (error ${answer.response.status}). Reload the page.`);
  say(said.className, said.textContent ?? "");
  // The token names one sending of a form: with the old one, the same words again would count as a repeat.
  const token = "[name=csrfmiddlewaretoken]";
  form.querySelector(token)?.setAttribute("value", answer.page.querySelector(token)?.getAttribute("value") ?? "");
  const typed = form.querySelector("[type=text]");
  if (typed instanceof HTMLInputElement && said.className === "success") typed.value = "";
}

/** @param {() => Promise<void>} refresh */
export function sendInPlace(refresh) {
  /** @type {WeakSet<HTMLFormElement>} */
  const busy = new WeakSet();
  document.body.append(toast);
  document.addEventListener("submit", async (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (!form.hasAttribute("data-in-place")) return;
    event.preventDefault();
    const question = event.submitter?.dataset.confirm;
    if (busy.has(form) || (question && !confirm(question))) return;
    busy.add(form);
    form.setAttribute("aria-busy", "true");
    say("info", "Sending…");
    const settled = new Promise((done) => setTimeout(done, DOUBLE_TAP_MS));
    await send(form, event.submitter?.getAttribute("formaction") ?? form.action);
    refresh();
    await settled;
    busy.delete(form);
    form.removeAttribute("aria-busy");
  });
}
