/** What followed streaks of each length. As on the big road, a tie neither ends a streak nor adds to it. @import {Ending} from "./shoes.js" */

export const SHOES = 20_000;
export const LONGEST = 7; // longer streaks count with it

/** @typedef {Record<string, Record<string, number>[]>} Followers by the streak's hand, by its length less one, who won next */

/** @param {() => Ending[]} nextShoe @param {number} [shoes] @returns {Generator<number, Followers>} */
export function* countFollowers(nextShoe, shoes = SHOES) {
  const byLength = () => Array.from({ length: LONGEST }, () => ({ player: 0, banker: 0 }));
  /** @type {Followers} */
  const followers = { banker: byLength(), player: byLength() };
  for (let shoe = 0; shoe < shoes; shoe++) {
    let [last, length] = ["", 0];
    for (const { winner } of nextShoe()) {
      if (winner === "tie") continue;
      if (length) followers[last][Math.min(length, LONGEST) - 1][winner]++;
      length = winner === last ? length + 1 : 1;
      last = winner;
    }
    yield shoe / shoes;
  }
  return followers;
}
