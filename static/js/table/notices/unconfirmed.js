/** In words: the commands that the table has not confirmed, and those that never took effect. @import {Frame} from "../../client/types.js" */

import { sum } from "../../client/store.js";
import { chips } from "../../game/money.js";
import { SPOT_NAMES } from "../../generated/game.js";
import { isolated } from "../../lib/dom.js";
import { sentences } from "../../lib/formats.js";
import { _ } from "../../lib/i18n.js";

const MOST_NAMED = 3;
/** The player did not send these, and the check mark speaks for them. */
const AUTOMATIC = ["pledge", "reveal"];

/** @param {Frame | undefined} command */
export const isPlayers = (command) => command !== undefined && !AUTOMATIC.includes(command.type);

/** @param {Frame} command */
function commandName({ type, stakes, text, turn }) {
  if (type === "bet") {
    const [spots, amount] = [Object.keys(stakes), chips(sum(stakes))];
    if (spots.length > 1) return _("bets of {amount}", { amount });
    return _("{amount} on {spot}", { amount, spot: SPOT_NAMES[spots[0]] });
  }
  if (type === "chat") return `“${isolated([...text].length > 20 ? `${[...text].slice(0, 20).join("")}…` : text)}”`;
  /** @type {Record<string, string>} */
  const names = {
    undo: _("Undo"),
    clear: _("Clear"),
    ready: _("Ready"),
    refill: _("Take a refill"),
    back: _("whom you back"),
    sit: _("Take a seat"),
    leave: _("Leave the seat"),
    show: _("Turn over"),
  };
  return names[type] ?? (turn === undefined ? _("your change") : _("your choice"));
}

/** @param {Frame[]} commands */
export function commandNames(commands) {
  const names = commands.map(commandName);
  return [...names.slice(0, MOST_NAMED), ...(names.length > MOST_NAMED ? ["…"] : [])].join(" · ");
}

/** @param {Frame[]} commands @param {number} staked what the table last said that it holds */
export function unconfirmedText(commands, staked) {
  const words = _("Not confirmed yet: {commands}.", { commands: commandNames(commands) });
  const takesBack = staked > 0 && commands.some(({ type }) => type === "undo" || type === "clear");
  return sentences(words, takesBack && _("Your {amount} may still be staked.", { amount: chips(staked) }));
}

/** @param {Frame[]} commands */
export function tooLateText(commands) {
  const words = _("Did not reach the table in time: {commands}.", { commands: commandNames(commands) });
  const takesBack = commands.some(({ type }) => type === "undo" || type === "clear");
  return sentences(words, takesBack && _("Your bet stayed on the table."));
}
