/** What the browser says of a round: an alarm on proof, a calm notice on a pattern, and otherwise a quiet mark. @import {App} from "../client/app.js" @import {View} from "../client/types.js" @import {Verdict} from "./verdicts.js" */

import { $, afterPaint, fill, h, setText } from "../lib/dom.js";
import { percent } from "../lib/formats.js";
import { _ } from "../lib/i18n.js";
import { pin } from "../table/notices/messages.js";
import { FLAWS, flawsText } from "./flaws.js";
import { PATTERN, Verdicts } from "./verdicts.js";
import { Witness } from "./witness.js";

const MOST_KEPT = 5;

/** @param {Verdict} verdict */
function showMark({ round, flaws, reasons = [], checked, missing, withOwnSeed }) {
  const sound = missing ? "missing" : withOwnSeed ? "own" : "verified";
  const kind = flaws.length ? "failed" : checked ? sound : "unchecked";
  const [sign, brief, words] = {
    failed: ["✗", _("Failed"), _("Check failed")],
    unchecked: ["…", _("Checking"), _("Not checked yet")],
    missing: ["✓", _("Verified"), _("Verified, seeds missing: {missing}", { missing })],
    own: ["✓✓", _("Verified"), _("Verified with your seed")],
    verified: ["✓", _("Verified"), _("Verified without your seed")],
  }[kind];
  const mark = $("#proof-mark");
  const title = [words, ...reasons.map((code) => FLAWS[code])].join("\n");
  Object.assign(mark, { hidden: false, href: `/rounds/${round}/`, title });
  mark.dataset.verdict = kind;
  fill(
    mark,
    h("b", { "aria-hidden": "true" }, sign),
    h("small", { "aria-hidden": "true" }, brief),
    h("span", { class: "unseen" }, words),
  );
}

/** @param {App} app @returns {View} */
export function verdictView(app) {
  const verdicts = new Verdicts(app.slug);
  /** A reload can have a round examined again, with less to go on. The first alarm stands. @type {Map<number, Verdict>} */
  const raised = new Map();
  /** @type {HTMLElement | undefined} */
  let patternNotice;
  let marked = 0;

  /** @param {Verdict} verdict */
  function raiseAlarm(verdict) {
    const { round, flaws } = verdict;
    raised.set(round, verdict);
    const title = h("strong", {}, _("Round {round} failed its check.", { round: String(round) }));
    const link = h("a", { href: `/rounds/${round}/` }, _("See the round"));
    pin("failure", [title, ` ${flawsText(flaws)} `, link], () => verdicts.dismissAlarm(round));
  }

  function noticePattern() {
    if (verdicts.slights < PATTERN.slights || patternNotice?.isConnected) return;
    const words = _(
      "Your seed was left out of {slights} recent rounds, though it was sent in time. An overloaded server can cause this; so can an operator picking results.",
      { slights: verdicts.slights },
    );
    patternNotice = pin("pattern", [words], () => verdicts.dismissSlights());
  }

  verdicts.alarms.forEach(raiseAlarm);
  noticePattern();
  const witness = new Witness(app, (verdict) => {
    const { round, flaws } = verdict;
    // A record fetched late may be of an earlier round than the mark's.
    if (round >= marked || round === app.state?.round?.id) {
      marked = round;
      showMark(raised.get(round) ?? verdict);
    }
    verdicts.note(verdict);
    noticePattern();
    if (!flaws.length || raised.has(round) || document.querySelectorAll(".pinned.failure").length >= MOST_KEPT) return;
    verdicts.keepAlarm(verdict);
    raiseAlarm(verdict);
  });

  return (state, frame) => {
    if (frame.type === "snapshot" || frame.type === "result") {
      const { pledged, missing } = state.seeds;
      const rate = percent(pledged ? missing / pledged : 0, 1);
      setText(
        $("#seed-rate"),
        _("Seeds missing at this table: {missing} of {pledged} ({rate})", { missing, pledged, rate }),
      );
    }
    if (frame.type === "sent") afterPaint(() => witness.observe(app.state ?? state, frame));
    else if (frame.type !== "bend") witness.observe(state, frame);
  };
}
