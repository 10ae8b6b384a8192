/**
 * The table's state as a pure function of the frames received.
 * @import {RoadEnds, Roads, ServerFrame, SnapshotFrame, StepFrame} from "../generated/frames.js"
 * @import {Frame, Round, Stakes, State, Terms, You} from "./types.js"
 */

const CHAT_LINES = 30;
const ROADS = /** @type {const} */ (["beads", "big", "big_eye", "small", "cockroach"]);

/** @template T @template {keyof T} K @param {T} frame @param {K[]} names */
const pick = (frame, names) => /** @type {Pick<T, K>} */ (Object.fromEntries(names.map((name) => [name, frame[name]])));

/** @param {Frame} frame @returns {frame is StepFrame} */
export const isStep = (frame) => "seq" in frame && frame.type !== "snapshot" && frame.type !== "heartbeat";

/** The terms of the round on the felt, or else of the next one. @param {State} state @returns {Terms} */
export const termsOf = (state) => state.round?.terms ?? state.table.terms;

/** @param {State} state */
export const isLive = (state) => ["betting", "locked", "dealing"].includes(state.round?.phase ?? "");

/** Whether other people's stakes are hidden just now. @param {State} state */
export const isSealed = ({ round }) => round?.phase === "betting" && Boolean(round.terms.sealed);

/** The turn in progress, if it is this viewer's. @param {State} state */
export const myTurn = ({ round, you }) => (round?.turn && round.turn.player === you?.player ? round.turn : null);

/** A frame of a type that it does not know changes nothing. @param {State | null} state @param {Frame} received @returns {State | null} */
export function reduce(state, received) {
  const frame = /** @type {ServerFrame} */ (received);
  if (frame.type === "snapshot") return fromSnapshot(state, frame);
  if (!state) return null;
  if (!isStep(frame)) return { ...state, ...aside(state, frame) };
  if (frame.seq <= state.seq) return state;
  const common = {
    seq: frame.seq,
    call: frame.call ?? state.call,
    circle: frame.circle === undefined ? state.circle : frame.circle,
    party: frame.party ?? state.party,
  };
  return { ...state, ...common, ...step(state, frame) };
}

/** @param {State | null} before @param {SnapshotFrame} frame @returns {State} */
function fromSnapshot(before, frame) {
  const sameRound = before?.round?.id === frame.round?.id;
  let you = frame.you && { ...frame.you, stakes_version: frame.you.version };
  // An ack can overtake a snapshot that was read just before its commit.
  if (you && before?.you && before.you.player === you.player && before.seq <= frame.seq) {
    you = withBalance(you, before.you);
    if (sameRound && before.you.stakes_version > you.stakes_version) {
      you = { ...you, ...pick(before.you, ["stakes", "stakes_version", "ready", "automatic"]) };
    }
  }
  const { type: _type, now: _now, ...rest } = frame;
  return { ...rest, you, peek: sameRound ? (before?.peek ?? null) : null };
}

/** @param {You} you @param {{balance: number, version: number}} purse @returns {You} */
function withBalance(you, { balance, version }) {
  return version > you.version ? { ...you, balance, version } : you;
}

/** @param {State} state @returns {Partial<State>} */
const clearedFelt = ({ you }) => ({ peek: null, you: you && { ...you, stakes: {}, ready: false, automatic: false } });

/** @param {State} state @param {StepFrame} frame @returns {Partial<State>} */
function step(state, frame) {
  switch (frame.type) {
    case "evening": {
      if (!frame.fresh) return { evening: frame.evening };
      const { you, peek } = clearedFelt(state);
      return { evening: frame.evening, round: null, peek, you: you && { ...you, place: null, backing: null } };
    }
    case "tournament":
      return { evening: frame.evening ?? state.evening };
    case "table":
      return { table: frame.table };
    case "shoe":
      return { ...clearedFelt(state), round: null, shoe_info: frame.shoe_info, roads: frame.roads };
    case "betting": {
      const opening = pick(frame, ["ends_at", "commitment", "shoe", "number", "remaining", "last_hand", "terms"]);
      const empty = { pledges: null, cards: [], face_down: [], turn: null, result: null, open_bets: null };
      return { ...clearedFelt(state), round: { id: frame.round, phase: "betting", ...opening, ...empty } };
    }
  }
  if (!state.round || !("round" in frame) || state.round.id !== frame.round) return {};
  const round = { ...state.round, ...roundStep(state.round, frame) };
  if (frame.type === "cancelled") return { ...clearedFelt(state), round };
  if (frame.type !== "result") return { round };
  return { round, roads: withEnds(state.roads, frame.road_ends), shoe_info: frame.shoe_info, seeds: frame.seeds };
}

/** @param {Round} round @param {StepFrame} frame @returns {Partial<Round>} */
function roundStep(round, frame) {
  const phase = round.phase === "locked" ? "dealing" : round.phase;
  switch (frame.type) {
    case "locked":
      return { phase: "locked", pledges: frame.pledges, open_bets: frame.open_bets ?? null };
    case "dealt":
      return { phase, face_down: [...round.face_down, pick(frame, ["hand", "index"])] };
    case "card":
      return {
        phase,
        cards: [...round.cards, pick(frame, ["hand", "index", "card"])],
        face_down: round.face_down.filter(({ hand, index }) => hand !== frame.hand || index !== frame.index),
      };
    case "turn":
      return {
        phase,
        turn: pick(frame, [
          "player",
          "nickname",
          "options",
          "ends_at",
          "span_ms",
          "hand",
          "number",
          "colour",
          "computer",
        ]),
      };
    case "choice":
      return { turn: null };
    case "result":
      return {
        phase: "result",
        result: pick(frame, ["winner", "player_total", "banker_total", "winning_spots", "bettors"]),
      };
    case "cancelled":
      return { phase: "cancelled", turn: null };
    default:
      return {};
  }
}

/** @param {Roads} roads @param {RoadEnds} ends @returns {Roads} */
function withEnds(roads, ends) {
  const joined = ROADS.map((name) => [
    name,
    [...roads[name].slice(0, Math.max(ends[name].length - 1, 0)), ...ends[name].last],
  ]);
  return { ...roads, ...pick(ends, ["opening_ties", "ask", "counts"]), ...Object.fromEntries(joined) };
}

/** @param {State} state @param {Exclude<ServerFrame, StepFrame>} frame @returns {Partial<State>} */
function aside(state, frame) {
  const { you, chat } = state;
  switch (frame.type) {
    case "stakes":
      return { stakes: frame };
    case "present":
      return { present: frame };
    case "standings": {
      const backedIsOut = frame.rows.some(({ player, out }) => out && player === you?.backing);
      return { standings: frame, you: you && backedIsOut ? { ...you, backing: null } : you };
    }
    case "chat":
      return chat.some(({ line }) => line === frame.line) ? {} : { chat: [...chat, frame].slice(-CHAT_LINES) };
    case "chat_removed":
      return { chat: chat.filter(({ line }) => line !== frame.line) };
    case "peek":
      return frame.round === state.round?.id ? { peek: frame } : {};
  }
  if (!you) return {};
  switch (frame.type) {
    case "balance":
      return { you: withBalance(you, frame) };
    case "settled":
      return {
        you: { ...withBalance(you, frame), last: pick(frame, ["round", "stakes", "returns", "staked", "returned"]) },
      };
    case "place": {
      const { type: _type, ...place } = frame;
      return { you: { ...you, place, backing: place.out ? you.backing : null } };
    }
    case "points": {
      const { type: _type, ...points } = frame;
      return { you: { ...you, points } };
    }
    case "ack":
    case "you": {
      const current = frame.round === state.round?.id && frame.version >= you.stakes_version;
      const stakes = current ? { ...pick(frame, ["stakes", "ready", "automatic"]), stakes_version: frame.version } : {};
      const { command } = /** @type {Frame} */ (frame);
      const backing = command?.type === "back" ? command.player : you.backing;
      return { you: { ...withBalance(you, frame), ...stakes, backing } };
    }
    default:
      return {};
  }
}

/**
 * The effect of a command on a history of stakes, latest first. It is empty once an Undo reaches back beyond it.
 * @param {Stakes[]} history @param {Frame} command @returns {Stakes[]}
 */
export function foresee(history, command) {
  if (command.type === "clear") return [{}];
  if (command.type === "undo") return sum(history[0] ?? {}) ? history.slice(1) : history;
  if (command.type !== "bet" || !history.length) return history;
  const stakes = { ...history[0] };
  for (const [spot, amount] of Object.entries(command.stakes)) stakes[spot] = (stakes[spot] ?? 0) + amount;
  return [stakes, ...history];
}

/**
 * The stakes and balance to show: what is acknowledged, plus the commands still on their way.
 * @param {State} state @param {Iterable<Frame>} pending @param {Stakes[]} [history] as it was before those commands
 */
export function expected({ you, round, evening }, pending, history = [you?.stakes ?? {}]) {
  // Until their first bet enters them, someone who is not in an evening's heat has what they would come in with.
  const held =
    evening && you && !you.place && !sum(you.stakes) ? (you.playing ? evening.late_stack : 0) : (you?.balance ?? 0);
  const [stakes = history[0]] = [...pending].filter((command) => command.round === round?.id).reduce(foresee, history);
  return { stakes, balance: held + sum(you?.stakes ?? {}) - sum(stakes) };
}

/** @param {Stakes} a @param {Stakes} b */
export const sameStakes = (a, b) => Object.keys({ ...a, ...b }).every((spot) => a[spot] === b[spot]);

/** @param {Record<string, number>} stakes */
export const sum = (stakes) => Object.values(stakes).reduce((all, amount) => all + amount, 0);
