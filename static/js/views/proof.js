/** The quiet mark of a verified round, and the loud notice of one that is not. @import {App} from "../app.js" @import {View} from "../types.js" @import {Verdict} from "../fair/witness.js" */

import { $, afterPaint, fill, h, setText } from "../dom.js";
import { FLAWS } from "../fair/flaws.js";
import { Witness } from "../fair/witness.js";
import { _ } from "../i18n.js";
import { recall, remember } from "../memory.js";
import { pin } from "./notices.js";

const MOST_KEPT = 5;

/** @param {App} app @returns {View} */
export function proofView(app) {
  const [mark, key] = [/** @type {HTMLAnchorElement} */ ($("#proof-mark")), `failures:${app.slug}`];
  /** @returns {Verdict[]} */
  const failures = () => recall(key, []);
  /** A reload can have a round examined again, with less to go on. The first verdict stands. @type {Map<number, Verdict>} */
  const raised = new Map();

  /** @param {Verdict} verdict */
  function raiseAlarm(verdict) {
    const { round, flaws } = verdict;
    raised.set(round, verdict);
    const title = h("strong", {}, _("Round {round} failed its check.", { round }));
    const link = h("a", { href: `/rounds/${round}/` }, _("See the round"));
    pin("failure", [title, ` ${flaws.map((flaw) => FLAWS[flaw]).join(" ")} `, link], () =>
      remember(
        key,
        failures().filter((kept) => kept.round !== round),
      ),
    );
  }
  failures().forEach(raiseAlarm);

  const witness = new Witness(app, (verdict) => {
    const { round, flaws, missing, withOwnSeed } = raised.get(verdict.round) ?? verdict;
    const kind = flaws.length ? "failed" : missing ? "missing" : withOwnSeed ? "own" : "verified";
    const [sign, words] = {
      failed: ["✗", _("Check failed")],
      missing: ["!", _("Verified, seeds missing: {missing}", { missing })],
      own: ["✓✓", _("Verified with your seed")],
      verified: ["✓", _("Verified without your seed")],
    }[kind];
    Object.assign(mark, { hidden: false, href: `/rounds/${round}/`, title: words });
    mark.dataset.verdict = kind;
    fill(mark, h("b", { "aria-hidden": "true" }, sign), h("span", {}, words));
    if (!flaws.length || raised.has(round) || document.querySelectorAll(".pinned.failure").length >= MOST_KEPT) return;
    remember(key, [...failures().filter((kept) => kept.round !== round), verdict]);
    raiseAlarm(verdict);
  });

  return (state, frame) => {
    if (frame.type === "snapshot" || frame.type === "result") {
      const { pledged, missing } = state.seeds;
      const rate = pledged ? ((100 * missing) / pledged).toFixed(1) : "0";
      setText(
        $("#seed-rate"),
        _("Seeds missing at this table: {missing} of {pledged} ({rate}%)", { missing, pledged, rate }),
      );
    }
    if (frame.type === "sent") afterPaint(() => witness.observe(app.state ?? state, frame));
    else if (frame.type !== "bend") witness.observe(state, frame);
  };
}
