/** The lab. The address always holds the question that is on the page. @import {Exact} from "../lab/evenings.js" */

import { CHIP, readChips } from "../game/money.js";
import { answers, headline } from "../lab/answer.js";
import { playEvenings, summary } from "../lab/evenings.js";
import { DEFAULTS, readQuestion } from "../lab/question.js";
import { dealers } from "../lab/shoes.js";
import { inSlices } from "../lab/slices.js";
import { countFollowers, SHOES } from "../lab/streaks.js";
import { streakTables } from "../lab/streaks-view.js";
import { SYSTEMS } from "../lab/systems.js";
import { $, $$, fill, h, setText, watcher } from "../lib/dom.js";
import { numberText, percent, sentences } from "../lib/formats.js";
import { _ } from "../lib/i18n.js";

const form = /** @type {HTMLFormElement} */ ($("#question"));
const progress = /** @type {HTMLProgressElement} */ ($("#progress"));
/** @type {Exact} */
const exact = JSON.parse($("#exact").textContent ?? "");
const dealer = dealers(JSON.parse($("#terms").textContent ?? ""));
const seedChanged = watcher();
let running = new AbortController();

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {number} seed */
async function showStreaks(seed) {
  const followers = await inSlices(countFollowers(dealer(seed)), () => {});
  if (followers) fill($("#streaks"), ...streakTables(followers));
}

/** @param {URLSearchParams} asked @returns {Promise<void>} */
async function answer(asked) {
  running.abort();
  running = new AbortController();
  const { typed, problems, question } = readQuestion(asked);
  for (const [name, text] of Object.entries(typed)) {
    field(name).value = text;
    setText($(`#${name}-problem`), problems[name] ?? "");
    for (const input of $$(`[name=${name}]`, form)) input.setAttribute("aria-invalid", String(name in problems));
  }
  setText($("#about-system"), SYSTEMS[typed.system]?.about ?? "");
  const isRefused = Object.keys(problems).length > 0;
  progress.hidden = isRefused;
  $("#answers").setAttribute("aria-busy", String(!isRefused));
  if (isRefused) {
    setText($("#said"), sentences(...Object.values(problems)));
    fill($("#answers"), h("p", { class: "message error" }, _("Put right what is marked, and the lab will answer.")));
    return;
  }
  const show = (/** @type {number} */ share) => (progress.value = share);
  const played = await inSlices(playEvenings(question, dealer(question.seed)), show, running.signal);
  if (!played) return;
  const summaries = played.map((evenings) => summary(evenings, question, exact));
  $("#answers").className = summaries.length > 1 ? "columns" : "";
  fill($("#answers"), ...answers(summaries, question)).setAttribute("aria-busy", "false");
  setText(
    $("#said"),
    summaries.map((each, at) => `${SYSTEMS[question.systems[at]].name}: ${headline(each, summaries)}`).join(" "),
  );
  progress.hidden = true;
  if (seedChanged(question.seed)) showStreaks(question.seed);
}

function ask() {
  /** The address may be opened in a language that groups digits differently. @param {string} text */
  const plain = (text) => String((readChips(text) ?? 0) / CHIP || text);
  const typed = Object.entries(DEFAULTS).map(([name, usual]) => [name, plain(field(name).value.trim()), usual]);
  const asked = new URLSearchParams(
    typed.filter(([, text, usual]) => text || usual).map(([name, text]) => [name, text]),
  );
  history.replaceState(null, "", `?${asked}`);
  return answer(asked);
}

/** On a phone the answer lies below the form. */
function bringIntoView() {
  const target = $$("[aria-invalid=true]", form)[0];
  if (target) target.focus();
  else if ($("#outcome").offsetTop > form.offsetTop) $("#outcome").scrollIntoView();
}

for (const name of ["system", "compare"])
  field(name).append(...Object.entries(SYSTEMS).map(([key, system]) => h("option", { value: key }, system.name)));
form.addEventListener("change", ask);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  ask().then(bringIntoView);
});
$("#other-shoes").addEventListener("click", () => {
  field("seed").value = String(Math.floor(Math.random() * 999_998) + 2);
  ask().then(bringIntoView);
});

setText(
  $("#roads-answer"),
  _(
    "No. Banker wins {share} of the hands that are not ties, whatever came before. Here is what followed every streak in {shoes} shoes. Long streaks are rare, so their shares stray further by chance.",
    {
      share: percent(exact.banker.win / (exact.banker.win + exact.player.win), 1),
      shoes: numberText(SHOES),
    },
  ),
);
await answer(new URLSearchParams(location.search));
if (location.search && !location.hash) bringIntoView();
if (location.hash === "#roads-test") $("#roads-test").scrollIntoView();
