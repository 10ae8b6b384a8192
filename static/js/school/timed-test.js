/** One minute of mixed questions. A wrong answer costs a point, or guessing fast would score well. */

import { $, fill, h, setText } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { AFTER_TAP_MS, settle } from "../lib/settle.js";
import { pick } from "./answers.js";
import { layOut } from "./cloth.js";
import { noteScore, progress } from "./progress.js";
import { Quiz } from "./quiz.js";

const [SECONDS, WARNING_AT] = [60, 10];
/** The same order every time, so that scores can be compared. */
const ORDER = ["total", "player", "banker", "winner", "banker", "pays"];

/** @returns {() => void} what stops it */
export function timedTest() {
  const clock = $("#time-left");
  let timer = 0;
  /** @type {Quiz | undefined} */
  let quiz;
  const score = () => (quiz ? Math.max(quiz.right - quiz.wrong, 0) : 0);
  const showScore = () => setText($("#tally"), _("Score {score}", { score: score() }));

  function stop() {
    clearInterval(timer);
    quiz?.end();
    clock.hidden = true;
  }

  /** @param {string} headline @param {string} details @param {string} label */
  function invite(headline, details, label) {
    layOut({ player: [], banker: [] }, false);
    $("#drill-cloth").dataset.drill = "";
    fill($("#words"), h("b", {}, headline), " ", details);
    pick([{ value: "start", label, looks: "primary" }]).then(run);
  }

  /** @param {number} endsAt */
  function tick(endsAt) {
    const left = Math.ceil((endsAt - performance.now()) / 1000);
    setText(clock, String(left));
    setText($("#warning"), left <= WARNING_AT && left > 0 ? _("Ten seconds left.") : "");
    clock.classList.toggle("urgent", left <= WARNING_AT);
    if (left > 0) return;
    stop();
    const isBest = noteScore(score());
    const counts = _("{right} right, {wrong} wrong.", { ...quiz });
    const best = isBest ? _("That is your best yet!") : _("Your best is {best}.", progress());
    invite(_("Time! You scored {score}.", { score: score() }), `${counts} ${best}`, _("Try again"));
    // An answer may be on its way, by finger or by key, and must not wipe the score off the screen.
    settle($("#answers"), 2 * AFTER_TAP_MS);
    $("#answers").focus({ preventScroll: true });
  }

  async function run() {
    const endsAt = performance.now() + SECONDS * 1000;
    const mine = new Quiz(showScore);
    quiz = mine;
    showScore();
    clock.hidden = false;
    tick(endsAt);
    timer = setInterval(tick, 200, endsAt);
    for (let asked = 0; ; asked++) await mine.setCase(ORDER[asked % ORDER.length]);
  }

  setText($("#tally"), "");
  invite(_("Sixty seconds."), _("A right answer scores a point, and a wrong one costs a point."), _("Start"));
  return stop;
}
