/**
 * The scene's geometry. Lengths are in the scene's own units, which the stage scales to the screen.
 *
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number}} Box
 * @typedef {Point & {turn: number}} Pose
 *
 * @typedef {object} Zone a spot as it is printed. Everything but `box` is measured from the box's corner.
 * @property {string} spot
 * @property {Box} box
 * @property {string} outline an SVG path
 * @property {Pose & {width: number}} title the middle of its top edge
 * @property {Point[]} places where stacks stand; the first is the viewer's
 * @property {boolean} slim one line of print, and one of chips
 * @property {boolean} tucked shown only while the side bets are open
 *
 * @typedef {object} Needs what the table asks of a plan
 * @property {string[]} sideBets
 * @property {boolean} houseBanked
 * @property {number} seats the fixed seats of a seated table, or else 0
 *
 * @typedef {object} Plan
 * @property {"wide" | "compact"} kind
 * @property {number} scale
 * @property {number} width
 * @property {number} height
 * @property {string} rim the middle of the rail, as an SVG path
 * @property {number} railWidth
 * @property {Point} dealer
 * @property {Box} call
 * @property {number} labels the y of the hands' names and totals
 * @property {number} cardWidth
 * @property {Pose[]} cards Banker's three; Player's mirror them
 * @property {Point} middle of the cards' place, where the clock stands while betting
 * @property {Point} corner where the clock stands otherwise
 * @property {Point} shoe
 * @property {Point} discards
 * @property {Zone[]} zones
 * @property {Point[]} seats the bottom centre first, then right and left by turns
 * @property {Point} everyone the button that lists everyone
 * @property {Box} squeeze
 */

/** @param {number} least @param {number} value @param {number} most */
export const clamp = (least, value, most) => Math.min(Math.max(value, least), most);

/** @param {Point[]} points */
export const pathThrough = (points) => `M${points.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;

/** @template T @param {number} steps @param {(share: number) => T} at */
export const sample = (steps, at) => Array.from({ length: steps + 1 }, (_, step) => at(step / steps));

/**
 * The right half of a rounded table's near edge, from the bottom centre up to its widest point.
 * @param {number} centre @param {number} reach @param {number} top @param {number} bottom
 */
export const nearEdge = (centre, reach, top, bottom) =>
  sample(240, (share) => {
    const angle = (share ** 1.4 * Math.PI) / 2;
    return { x: centre + reach * Math.sin(angle) ** 0.74, y: top + (bottom - top) * Math.cos(angle) ** 0.74 };
  });

/** The whole rim: the near edge, its mirror image, and the dealer's straight side. @param {Point[]} edge @param {number} top */
export function closedRim(edge, top) {
  const [centre, widest] = [edge[0].x, edge[edge.length - 1]];
  const round = Math.min(widest.y - top, (widest.x - centre) / 4.5);
  const corner = sample(16, (share) => ({
    x: widest.x - round * (1 - Math.cos((share * Math.PI) / 2)),
    y: top + round * (1 - Math.sin((share * Math.PI) / 2)),
  }));
  const right = [...edge, ...corner];
  return `${pathThrough([...right, ...right.map(({ x, y }) => ({ x: 2 * centre - x, y })).reverse()])}z`;
}

/**
 * Seats along an edge and its mirror image, as far apart as they can be.
 * @param {Point[]} edge @param {number} perSide @param {number} width of a seat @param {number} height of a seat
 */
export function seatsAlong(edge, perSide, width, height) {
  /** @type {Point[]} */
  let side = [];
  for (let spread = 2; side.length < perSide; spread -= 0.02) {
    let last = edge[0];
    side = edge.filter((point) => {
      const clear = point.x - last.x >= width * spread || last.y - point.y >= height * spread;
      if (clear) last = point;
      return clear;
    });
  }
  return [
    edge[0],
    ...side.slice(0, perSide).flatMap(({ x, y }) => [
      { x, y },
      { x: 2 * edge[0].x - x, y },
    ]),
  ];
}
