/**
 * Who sits where at a table with more people than places. Nobody is ever moved from one place to another.
 * @import {Guest} from "../game/people.js"
 *
 * @typedef {{guest: Guest, since: number, round: number}} Sitter `round` is the last in which a frame named them
 */

import { sum } from "../client/store.js";

/** A bettor keeps a seat for this long, or a crowd's rail would flicker. */
const LEAST_STAY_MS = 3000;

/**
 * @param {(Sitter | null)[]} before one entry for each place
 * @param {Guest[]} guests those named now, but for the viewer
 * @param {{round: number, isEveryone: boolean, now: number}} moment `round` counts up by one
 * @returns {(Sitter | null)[]}
 */
export function reseat(before, guests, { round, isEveryone, now }) {
  const places = before.map((sitter) => {
    const guest = guests.find(({ player }) => player === sitter?.guest.player);
    if (sitter && guest) return { ...sitter, guest, round };
    // In a crowd, someone whom the frames no longer name is most likely still there.
    if (!sitter || isEveryone || sitter.round < round - 1) return null;
    if (sitter.round === round) return sitter;
    const idle = { stakes: {}, automatic: false, chips: undefined, net: undefined, ready: false };
    return { ...sitter, guest: { ...sitter.guest, ...idle } };
  });
  const bySize = [...guests].sort((a, b) => sum(b.stakes) - sum(a.stakes));
  const biggest = bySize.slice(0, Math.ceil(places.length / 2));
  const latest = guests.filter((guest) => guest.latest).slice(0, Math.floor(places.length / 3));
  /** @param {Guest} guest */
  const byStake = (guest) => (!sum(guest.stakes) ? 0 : biggest.includes(guest) ? 3 : latest.includes(guest) ? 2 : 1);
  /** A computer gives way to any person. @param {Guest} guest */
  const claim = (guest) => (guest.computer ? -0.5 : byStake(guest));

  for (const guest of bySize.sort((a, b) => claim(b) - claim(a))) {
    if (places.some((sitter) => sitter?.guest === guest)) continue;
    const claims = places.map((sitter) => {
      if (!sitter) return -1;
      return claim(sitter.guest) > 0 && now - sitter.since < LEAST_STAY_MS ? Infinity : claim(sitter.guest);
    });
    const weakest = Math.min(...claims);
    if (weakest >= claim(guest)) continue;
    places[weakest === -1 ? claims.indexOf(weakest) : claims.lastIndexOf(weakest)] = { guest, since: now, round };
  }
  return places;
}
