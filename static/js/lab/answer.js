/** A system's answer: a sentence, four figures and a picture. @import {Summary} from "./evenings.js" @import {Question} from "./question.js" */

import { chips, signedChips } from "../game/money.js";
import { h } from "../lib/dom.js";
import { numberText, percent } from "../lib/formats.js";
import { _ } from "../lib/i18n.js";
import { chart, scaleOf } from "./chart.js";
import { aboutChips, aboutSigned, howOften } from "./numbers.js";
import { SYSTEMS } from "./systems.js";

/** Going broke is the news, unless it is a small part of the losing. Systems that are compared get the same measure. @param {Summary} summary @param {Summary[]} all */
export function headline({ ruined, behind, ends }, all) {
  const isRuin = all.some((each) => each.ruined > 0 && each.ruined * 10 >= each.behind);
  const share = (isRuin ? ruined : behind) / ends.length;
  const of = Math.min(share, 1 - share) < 0.01 ? ends.length : 100;
  const values = { count: numberText(Math.round(share * of)), of: numberText(of) };
  return isRuin
    ? _("In {count} of {of} evenings, you lose it all.", values)
    : _("In {count} of {of} evenings, you end behind.", values);
}

/** @param {Summary} summary @param {string} prefix tells the second system's figures from the first's */
function figures({ ruined, ahead, average, share, ends }, prefix) {
  const rows = [
    ["ruin", howOften(ruined / ends.length), _("go broke")],
    ["ahead", howOften(ahead / ends.length), _("end ahead")],
    ["average", aboutSigned(average), _("on average")],
    ["share", (share > 0 ? "+" : "") + percent(share, 2), _("of all that was staked")],
  ];
  return h(
    "ul",
    { class: "findings" },
    ...rows.map(([name, figure, words]) => h("li", {}, h("b", { "data-figure": prefix + name }, figure), " ", words)),
  );
}

/** @param {Summary} summary @param {Question} question */
function asText({ ends, averageStaked }, { bankroll }) {
  /** @type {[string, number][]} */
  const places = [
    [_("The best evening"), 1],
    [_("1 in 10 did better than"), 0.9],
    [_("The middle evening"), 0.5],
    [_("1 in 10 did worse than"), 0.1],
    [_("The worst evening"), 0],
  ];
  const rows = places.map(([words, place]) => {
    const end = ends[Math.round(place * (ends.length - 1))];
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, words),
      h("td", {}, chips(end)),
      h("td", {}, signedChips(end - bankroll)),
    );
  });
  const heads = [_("Evening"), _("Chips"), _("Result")].map((words) => h("th", {}, words));
  return h(
    "details",
    {},
    h("summary", {}, _("The picture in figures")),
    h("table", { class: "figures" }, h("thead", {}, h("tr", {}, ...heads)), h("tbody", {}, ...rows)),
    h("p", {}, _("An evening's stakes add up to {chips} on average.", { chips: aboutChips(averageStaked) })),
  );
}

/** @param {Summary} summary */
const fluke = ({ edge, averageStaked }) =>
  _(
    "This trial did not lose, and that is chance: even 10,000 evenings can run lucky, or miss a rare and huge loss. In the long run, stakes like these lose about {chips} an evening.",
    { chips: aboutChips(edge * averageStaked) },
  );

/** @param {Summary[]} summaries @param {Question} question */
export function answers(summaries, question) {
  const scale = scaleOf(summaries, question);
  return summaries.map((summary, at) =>
    h(
      "article",
      {},
      h(
        "h2",
        {},
        summaries.length > 1 && h("small", {}, SYSTEMS[question.systems[at]].name, " "),
        headline(summary, summaries),
      ),
      h(
        "p",
        { class: "quiet" },
        summaries.length === 1 && h("b", {}, SYSTEMS[question.systems[at]].name, " · "),
        at
          ? _("the same evenings, on the same shoes")
          : _("{count} evenings, dealt from real shoes", { count: numberText(summary.ends.length) }),
      ),
      figures(summary, at ? "other-" : ""),
      summary.average >= 0 && h("p", { class: "message error" }, fluke(summary)),
      chart(summary, question, scale),
      h("p", { class: "quiet key" }, _("Each line is one evening: green ended ahead, grey behind, and red broke.")),
      h(
        "p",
        {},
        _(
          "A system changes how you lose, and never how much of each stake: the house keeps {edge} of these bets. A trial like this comes within {error} of that 19 times in 20.",
          { edge: percent(summary.edge, 2), error: percent(summary.usualError, 2) },
        ),
      ),
      asText(summary, question),
    ),
  );
}
