/** A face-down card that can be folded back from any edge or corner. */

import { svg } from "../lib/dom.js";
import { back, blank, cardSvg, face, HEIGHT, WIDTH } from "./cards.js";

let clips = 0;

/** @param {string | null} card null for everyone but the holder: they see it bend, and a blank underside */
export function bentCard(card) {
  const [flatEdge, liftedEdge] = [svg("polygon"), svg("polygon")];
  const [flatId, liftedId] = [`clip-${clips++}`, `clip-${clips++}`];
  const flat = svg("g", {}, back());
  // Seen from above, the underside is a mirror image; folding it over mirrors it once more.
  const underside = svg("g", { transform: `matrix(-1 0 0 1 ${WIDTH} 0)` }, card ? face(card, false) : blank());
  const flap = svg("g", { class: "flap", display: "none" }, svg("g", { "clip-path": `url(#${liftedId})` }, underside));
  const element = cardSvg(
    svg("clipPath", { id: flatId }, flatEdge),
    svg("clipPath", { id: liftedId }, liftedEdge),
    flat,
    flap,
  );

  /**
   * Fold so that the point `grip` lands on `to`. Both are in card widths and heights.
   * @param {number[]} grip @param {number[]} to @returns {number} how far the grip has travelled, in card lengths
   */
  function fold(grip, to) {
    const travelled = Math.hypot(to[0] - grip[0], to[1] - grip[1]);
    const share = 1 / Math.max(travelled, 1); // folded past its middle, the card would leave its place
    const [dx, dy] = [(to[0] - grip[0]) * share * WIDTH, (to[1] - grip[1]) * share * HEIGHT];
    const length = Math.hypot(dx, dy);
    const isFlat = length < 1;
    flap.setAttribute("display", isFlat ? "none" : "inline");
    flat.setAttribute("clip-path", isFlat ? "none" : `url(#${flatId})`);
    if (isFlat) return 0;
    const [nx, ny] = [dx / length, dy / length];
    const [mx, my] = [grip[0] * WIDTH + dx / 2, grip[1] * HEIGHT + dy / 2];
    /** The half plane on one side of the crease. @param {number} side */
    const half = (side) =>
      [
        [400, 0],
        [400, side],
        [-400, side],
        [-400, 0],
      ]
        .map(([along, out]) => `${mx - ny * along + nx * out},${my + nx * along + ny * out}`)
        .join(" ");
    flatEdge.setAttribute("points", half(400));
    liftedEdge.setAttribute("points", half(-400));
    const reach = 2 * (mx * nx + my * ny);
    flap.setAttribute(
      "transform",
      `matrix(${[1 - 2 * nx * nx, -2 * nx * ny, -2 * nx * ny, 1 - 2 * ny * ny, reach * nx, reach * ny]})`,
    );
    return travelled;
  }
  return { element, fold };
}
