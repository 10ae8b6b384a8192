/** The naming of third, second and first, which a TV and the phones go through together. */

const CUES = [
  { name: "cards", ms: 2500 },
  { name: "third", place: 3, ms: 3000 },
  { name: "second", place: 2, ms: 3000 },
  { name: "drum_roll", ms: 2000 },
  { name: "first", place: 1, ms: 0 },
];

/** For how long the names roll in a prize draw. */
export const DRAW_MS = 4000;

export class Ceremony {
  #at = -1;
  #timer = 0;
  #isTaken;
  #onCue;

  /** A cue is skipped if nobody has its place. @param {(place: number) => boolean} isTaken @param {() => void} onCue */
  constructor(isTaken, onCue) {
    this.#isTaken = isTaken;
    this.#onCue = onCue;
  }

  /** Undefined until it starts. */
  get cue() {
    return CUES[this.#at]?.name;
  }

  /** @param {number} place */
  hasNamed(place) {
    return CUES.findIndex((cue) => cue.place === place) <= this.#at;
  }

  /** @param {number} [lagMs] */
  start(lagMs = 0) {
    this.#goTo(0, lagMs);
  }

  skipToEnd() {
    this.#goTo(CUES.length - 1);
  }

  reset() {
    this.#goTo(-1);
  }

  /** @param {number} at @param {number} [lagMs] */
  #goTo(at, lagMs = 0) {
    clearTimeout(this.#timer);
    this.#at = at;
    if (!CUES[at]?.ms) return;
    this.#timer = setTimeout(() => {
      this.#goTo(CUES.findIndex(({ place }, index) => index > at && (!place || place === 1 || this.#isTaken(place))));
      this.#onCue();
    }, CUES[at].ms + lagMs);
  }
}
