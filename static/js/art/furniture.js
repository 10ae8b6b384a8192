/** The shoe and the discard tray. Each can be filled to a share of the whole shoe. */

import { svg } from "../lib/dom.js";
import { back } from "./cards.js";

/** @param {SVGElement[]} parts */
const picture = (...parts) => svg("svg", { viewBox: "0 0 130 90", "aria-hidden": "true" }, ...parts);

/** Seen from above, with its mouth to the left. */
export function shoeBox() {
  const deck = svg("path", { stroke: "#f3eddb", "stroke-width": 44 });
  const edges = svg("path", { stroke: "#8d846c", "stroke-width": 44, "stroke-dasharray": "0.6 1.7" });
  const wedge = svg("path", { d: "M0 22h9l5 5v36l-5 5H0z", fill: "#c9a052" });
  const element = picture(
    svg("path", { d: "M8 24 32 18h90q7 0 7 7v50q0 7-7 7H32L8 76z", fill: "#0005" }),
    svg("path", {
      d: "M4 19 28 13h90q7 0 7 7v50q0 7-7 7H28L4 71z",
      fill: "#23130d",
      stroke: "#c9a052",
      "stroke-width": 1.3,
    }),
    svg("rect", { x: 34, y: 20, width: 85, height: 50, rx: 3, fill: "#0b0605" }),
    svg("g", { transform: "translate(6 21) scale(.28 .343)" }, back()),
    svg("path", {
      d: "M20 17 30 15h6v60h-6l-10-2V60q10-3 10-15T20 30z",
      fill: "#3a2116",
      stroke: "#c9a052",
      "stroke-width": 0.8,
    }),
    deck,
    edges,
    wedge,
  );
  /** @param {number} share */
  function fillTo(share) {
    const length = 2 + 38 * share;
    for (const part of [deck, edges]) part.setAttribute("d", `M37 45h${length}`);
    wedge.setAttribute("transform", `translate(${37 + length} 0) scale(.5 1)`);
  }
  return { element, fillTo };
}

export function discardTray() {
  const edges = svg("path", { stroke: "#e9e2cd", "stroke-width": 83 });
  const lines = svg("path", { stroke: "#8d846c", "stroke-width": 83, "stroke-dasharray": "0.5 1.5" });
  const top = svg("g", {}, back());
  const pile = svg("g", {}, edges, lines, top);
  const element = picture(
    svg("rect", { x: 16, y: 14, width: 98, height: 70, rx: 7, fill: "#0003", stroke: "#fff5", "stroke-width": 1.2 }),
    pile,
    svg("path", { d: "M16 62v15q0 7 7 7h84q7 0 7-7V62q0 7-7 7H23q-7 0-7-7z", fill: "#ffffff24", stroke: "#fff5" }),
  );
  /** @param {number} share */
  function fillTo(share) {
    const depth = 1 + 16 * share;
    pile.setAttribute("display", share > 0 ? "inline" : "none");
    for (const part of [edges, lines]) part.setAttribute("d", `M65 79v${-depth - 4}`);
    top.setAttribute("transform", `translate(107 ${19 - depth}) rotate(90) scale(.6)`);
  }
  return { element, fillTo };
}
