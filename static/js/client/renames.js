/** A round keeps the names that it began with, so a changed one is put right here. @import {Frame, State} from "./types.js" */

/** A copy in which `change` has been applied to every object that has a nickname. @param {any} value @param {(mention: Frame) => string} change @returns {any} */
function withNicknames(value, change) {
  if (Array.isArray(value)) return value.map((inner) => withNicknames(inner, change));
  if (value?.constructor !== Object) return value;
  const copy = Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withNicknames(inner, change)]));
  return copy.nickname ? { ...copy, nickname: change(copy) } : copy;
}

export class Renames {
  /** Since this round began. @type {Map<number, string>} */
  #byPlayer = new Map();
  /** A call or a choice has a name and no id. @type {Map<string, string>} */
  #byOldName = new Map();

  /** @param {Frame} mention */
  #today = ({ player, nickname }) =>
    (typeof player === "number" ? this.#byPlayer.get(player) : this.#byOldName.get(nickname)) ?? nickname;

  /** Both, with today's names. A `renamed` frame gains `before`, the names that were showing. @param {State | null} state @param {Frame} frame @returns {[State | null, Frame]} */
  apply(state, frame) {
    if (frame.type === "snapshot" || frame.type === "betting") {
      this.#byPlayer.clear();
      this.#byOldName.clear();
    }
    if (frame.type !== "renamed") return [state, this.#byPlayer.size ? withNicknames(frame, this.#today) : frame];
    const before = new Set();
    withNicknames(state, ({ player, nickname }) => {
      if (player === frame.player) before.add(nickname);
      return nickname;
    });
    this.#byPlayer.set(frame.player, frame.nickname);
    for (const [old, now] of this.#byOldName) if (before.has(now)) this.#byOldName.set(old, frame.nickname);
    for (const old of before) this.#byOldName.set(old, frame.nickname);
    return [withNicknames(state, this.#today), { ...frame, before: [...before] }];
  }
}
