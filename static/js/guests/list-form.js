/** Reading a list, correcting its columns and saving it. The list stays in this page, and goes with each request. */

import { $, $$ } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { sendFile, tooLarge } from "../lib/send-file.js";

const COLUMN_CHOICES = ["start", "name", "family", "team"];

/** @param {HTMLFormElement} form */
export function runListForm(form) {
  const [source, preview, problem] = [$("#list-source"), $("#preview"), $("#list-problem")];
  const pasted = /** @type {HTMLTextAreaElement} */ ($("#pasted"));
  const chooser = /** @type {HTMLInputElement} */ ($("[type=file]", form));
  let [list, latest] = [new Blob(), 0];

  /** @param {string} [words] */
  function complain(words) {
    problem.hidden = !words;
    problem.textContent = words ?? "";
    if (words) problem.scrollIntoView({ block: "nearest" });
  }

  function fields() {
    const body = new FormData(form);
    body.delete("text");
    body.set("file", list, "list");
    return body;
  }

  /** @param {HTMLSelectElement} [changed] */
  async function read(changed) {
    const [turn, body] = [++latest, fields()];
    if (changed?.hasAttribute("data-rereads")) for (const choice of COLUMN_CHOICES) body.delete(choice);
    // What is saved must be what is shown.
    for (const save of $$("[data-stores]")) save.setAttribute("disabled", "");
    const answer = await sendFile(form, body, "text/html");
    if (turn !== latest) return;
    complain(answer.problem);
    if (answer.problem !== undefined) return;
    preview.replaceChildren($("[data-preview]", new DOMParser().parseFromString(answer.text, "text/html")));
    source.hidden = true;
    if (!changed) form.scrollIntoView();
    (changed ? ($$(`[name=${changed.name}]`, preview)[0] ?? preview) : preview).focus({ preventScroll: true });
  }

  /** @param {Blob} chosen */
  async function begin(chosen) {
    preview.replaceChildren();
    source.hidden = false;
    if (chosen.size > Number(form.dataset.mostBytes)) return complain(tooLarge(form.dataset.mostMegabytes));
    try {
      list = new Blob([await chosen.arrayBuffer()]); // a copy, since the host may save the file again meanwhile
    } catch {
      return complain(_("That file cannot be opened. Close it in other programs, and choose it again."));
    }
    await read();
  }

  async function store() {
    if (form.hasAttribute("aria-busy")) return;
    const body = fields();
    body.set("action", "store");
    const answer = await sendFile(form, body, "application/json");
    if (answer.problem === undefined) location.assign(location.pathname);
    else complain(answer.problem);
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (source.hidden) return;
    if (pasted.value.trim()) begin(new Blob(["\ufeff", pasted.value]));
    else complain(_("Choose a file, or paste the names."));
  });
  chooser.addEventListener("change", async () => {
    if (chooser.files?.[0]) await begin(chooser.files[0]);
    chooser.value = ""; // so that the same file can be chosen again once it is corrected
  });
  form.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  form.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files[0]) return;
    event.preventDefault();
    begin(event.dataTransfer.files[0]);
  });
  preview.addEventListener("change", ({ target }) => target instanceof HTMLSelectElement && read(target));
  preview.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    if (target.closest("[data-stores]")) store();
    if (target.closest("[data-goes-back]")) {
      latest++;
      preview.replaceChildren();
      source.hidden = false;
      complain();
      pasted.focus();
    }
  });
}
