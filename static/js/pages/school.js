/** The dealer's school. The address's fragment names the drill, so Back leaves it and a link can open it. */

import { cardSvg, face } from "../art/cards.js";
import { $, $$, fill, setText } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { drawMap } from "../school/map.js";
import { forgetProgress } from "../school/progress.js";
import { Quiz } from "../school/quiz.js";
import { timedTest } from "../school/timed-test.js";

/** @param {string} name a drill, or "gaps" for the cells not yet known @returns {() => void} what stops it */
function drill(name) {
  const showTally = () =>
    setText($("#tally"), _("{right} of {asked} right", { right: quiz.right, asked: quiz.right + quiz.wrong }));
  const quiz = new Quiz(showTally);
  setText($("#tally"), "");
  (async () => {
    for (;;) await quiz.setCase(name === "gaps" ? "banker" : name, name === "gaps");
  })();
  return () => quiz.end();
}

let stop = () => {};
/** @type {HTMLElement | undefined} */
let opener;

function follow() {
  stop();
  const link = $$("a[data-title]").find((a) => a.getAttribute("href") === location.hash);
  const name = location.hash.slice(1);
  document.documentElement.classList.toggle("fitted", Boolean(link));
  $("#classroom").hidden = !link;
  for (const part of $$("#prospectus, .site, footer")) part.hidden = Boolean(link);
  if (link) {
    setText($("#drill-title"), link.dataset.title ?? "");
    stop = name === "test" ? timedTest() : drill(name);
  } else {
    drawMap();
    opener?.focus();
  }
  opener = link;
}

for (const box of $$("[data-cards]"))
  fill(box, ...(box.dataset.cards ?? "").split(" ").map((card) => cardSvg(face(card))));
$("#forget").addEventListener("click", () => {
  if (!confirm(_("Forget your map and your best score?"))) return;
  forgetProgress();
  drawMap();
  $("#fill-gaps").focus();
});
addEventListener("keydown", ({ key }) => key === "Escape" && opener && $("#leave").click());
addEventListener("hashchange", follow);
follow();
