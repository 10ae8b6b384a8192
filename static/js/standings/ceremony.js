/** How a TV names the winner, which phones wait for. A cue is skipped if nobody has its place. */
export const CUES = [
  { name: "cards", ms: 2500 },
  { name: "third", place: 3, ms: 3000 },
  { name: "second", place: 2, ms: 3000 },
  { name: "drum_roll", ms: 2000 },
  { name: "first", place: 1, ms: 0 },
];

export const CEREMONY_MS = CUES.reduce((all, { ms }) => all + ms, 500);
