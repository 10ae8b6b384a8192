/** Checks a shoe's record: its burn, each round, and that each goes on from the last. table/rules/proof.py is its twin. @import {Frame} from "../client/types.js" */

import { DECK, value } from "../game/rules.js";
import { checkRecord, same } from "./proof.js";
import { commitmentOf, draw, keyOf, without } from "./scheme.js";

/** Yields the burn as number 0, then each round, so that a page can draw in between. @param {Frame} record @returns {Generator<{number: number, flaws: string[]}>} */
export function* checkShoe({ shoe, decks, burn, rounds }) {
  const full = DECK.map(() => decks);
  const [shown] = draw(keyOf(burn.commitment, burn.house_seed, []), full, 1);
  const committed = commitmentOf(shoe, 0, burn.house_seed) === burn.commitment;
  const drawn = burn.card === shown && burn.burned === (value(shown) || 10);
  yield { number: 0, flaws: [...(committed ? [] : ["commitment"]), ...(drawn ? [] : ["cards"])] };
  let remaining = without(full, [shown]);
  for (const [at, played] of rounds.entries()) {
    const flaws = checkRecord(played);
    if (!same([played.shoe, played.decks, played.number], [shoe, decks, at + 1])) flaws.push("sequence");
    if (!same(played.remaining, remaining) && !flaws.includes("remaining")) flaws.push("remaining");
    yield { number: at + 1, flaws };
    if (!flaws.includes("format")) remaining = without(remaining, played.cards);
  }
}
