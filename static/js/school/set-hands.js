/** The lesson's three hands: a natural, a Player who stands, and a third card each. @import {Hands} from "./cards.js" */

/** @type {Hands[]} */
export const SET_HANDS = [
  { player: ["7c", "8d"], banker: ["Ks", "9h"] },
  { player: ["Ah", "5s"], banker: ["Qd", "4c", "Th"] },
  { player: ["Tc", "Ah", "7d"], banker: ["Js", "6c", "2d"] },
];
