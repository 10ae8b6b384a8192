/** A shoe's page: its roads, and the verdict on its record. */

import { flawsText } from "../fair/flaws.js";
import { checkShoe } from "../fair/shoe-proof.js";
import { $, fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { drawRoads, enableRoadSwitch } from "../table/roads.js";

const ROUNDS_BETWEEN_PAINTS = 10;

async function showVerdict() {
  const box = $("#verdict");
  const record = JSON.parse(box.dataset.record ?? "{}");
  const failures = [];
  fill(box, h("p", { class: "message" }, _("Checking this shoe…")));
  for (const { number, flaws } of checkShoe(record)) {
    const where = number ? _("Hand {number}", { number }) : _("Burn card");
    if (flaws.length) failures.push(h("li", {}, `${where}: ${flawsText(flaws)}`));
    if (number % ROUNDS_BETWEEN_PAINTS === 0) await new Promise((resume) => setTimeout(resume));
  }
  const held = _("Your browser has just checked the burn and every finished round ({count}), and they hold.", {
    count: record.rounds.length,
  });
  fill(
    box,
    failures.length
      ? h("div", { class: "message error", role: "alert" }, _("Check failed"), h("ul", {}, ...failures))
      : h("p", { class: "message", role: "status" }, `✓ ${held}`),
  );
}

drawRoads(JSON.parse($("#roads").dataset.roads ?? "{}"));
enableRoadSwitch();
showVerdict();
