/** The ceremony that ends a tournament. */

/** A cue is skipped if nobody has its place. */
export const CUES = [
  { name: "cards", ms: 2500 },
  { name: "third", place: 3, ms: 3000 },
  { name: "second", place: 2, ms: 3000 },
  { name: "drum_roll", ms: 2000 },
  { name: "first", place: 1, ms: 0 },
];

/** The longest that the winner can be kept secret. */
export const CEREMONY_MS = CUES.reduce((all, { ms }) => all + ms, 0);
