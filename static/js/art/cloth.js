/** The table itself: cloth, a padded rail with brass edges, and the dealer's float. @import {Plan} from "../scene/plans/shapes.js" */

import { svg } from "../lib/dom.js";
import { FACES } from "./chips.js";

/** Under the lamp, halfway out, and at the rail. The blue and the red are duller than the spots printed on them. @type {Record<string, string[]>} */
const CLOTHS = {
  green: ["#1e8059", "#136443", "#083824"],
  blue: ["#1f5f80", "#154660", "#0a2536"],
  red: ["#7a2a3a", "#581b29", "#2e0c14"],
  purple: ["#5d3d8c", "#452b6b", "#24143b"],
  charcoal: ["#4a4f55", "#34383d", "#1a1c1f"],
};

/** The dealer's chips, lying in their grooves. @param {Plan} plan */
function float({ dealer, railWidth }) {
  const rolls = [5, 4, 3, 3, 2, 2, 1, 1, 0].map((rung, at) => {
    const roll = { d: `M${-96 + at * 24} -11v22`, "stroke-width": 20 };
    return svg(
      "g",
      {},
      svg("path", { ...roll, stroke: FACES[rung] }),
      svg("path", { ...roll, stroke: "#fff8", "stroke-width": 5, "stroke-dasharray": "2.6 2.9" }),
      svg("path", { ...roll, stroke: "#0007", "stroke-dasharray": "0.7 2.05" }),
    );
  });
  const tray = svg("rect", { x: -112, y: -15, width: 224, height: 30, rx: 5, fill: "#0d0907", stroke: "#b98f45" });
  return svg("g", { transform: `translate(${dealer.x} ${dealer.y}) scale(${railWidth / 38})` }, tray, ...rolls);
}

/** @param {Plan} plan @param {string} [name] of its colour */
export function cloth(plan, name = "green") {
  const { rim, railWidth, width, height } = plan;
  /** @param {string} stroke @param {number} share of the rail's width @param {string} [transform] */
  const band = (stroke, share, transform) =>
    svg("path", { d: rim, fill: "none", stroke, "stroke-width": railWidth * share, transform });
  const light = svg(
    "radialGradient",
    { id: "lamp", cx: 0.5, cy: 0.36, r: 0.68 },
    ...CLOTHS[name].map((colour, at) => svg("stop", { offset: at / 2, "stop-color": colour })),
  );
  const weave = svg(
    "pattern",
    { id: "weave", width: 4, height: 4, patternUnits: "userSpaceOnUse" },
    svg("path", { d: "M0 0h2v2H0zM2 2h2v2H2z", fill: "#00000009" }),
  );
  return svg(
    "svg",
    { width, height, "stroke-linejoin": "round" },
    light,
    weave,
    svg("path", { d: rim, fill: "url(#lamp)" }),
    svg("path", { d: rim, fill: "url(#weave)" }),
    ...[2.6, 2.35, 2.1, 1.9, 1.72, 1.56, 1.42, 1.3, 1.2, 1.1].map((share) =>
      band("#0000000c", share, "translate(0 3)"),
    ),
    band("#c9a052", 1),
    band("#1b0f0a", 0.92),
    ...[0.8, 0.66, 0.52, 0.38, 0.24, 0.1].map((share) => band("#8a583a22", share, "translate(0 -1)")),
    float(plan),
  );
}
