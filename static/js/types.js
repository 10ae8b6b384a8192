/**
 * The shapes that docs/protocol.md describes.
 *
 * @typedef {Record<string, any>} Frame
 * @typedef {Record<string, number>} Stakes
 * @typedef {"player" | "banker"} Hand
 * @typedef {{hand: Hand, index: number, card: string}} Shown
 * @typedef {{player: number, nickname: string}} Person
 * @typedef {Person & {options: string[], ends_at: number, span_ms: number, hand: Hand | null, number: number}} Turn
 * @typedef {{round: number, stakes: Stakes, returns: Stakes, staked: number, returned: number}} Settlement
 *
 * @typedef {object} Terms
 * @property {string} style
 * @property {number} decks
 * @property {string} commission
 * @property {number} tie_pays
 * @property {string[]} side_bets
 * @property {Record<string, number[]>} [odds]
 * @property {number} minimum
 * @property {number} maximum
 * @property {number} side_maximum
 * @property {number} betting_ms
 * @property {number} step_ms
 * @property {number} seats
 * @property {boolean} bound_banker
 * @property {boolean} host_deals
 *
 * @typedef {object} Round
 * @property {number} id
 * @property {string} phase
 * @property {number | null} ends_at
 * @property {string} commitment
 * @property {string} shoe
 * @property {number} number
 * @property {number[]} remaining
 * @property {boolean} last_hand
 * @property {Terms} terms
 * @property {string[] | null} pledges
 * @property {Shown[]} cards
 * @property {{hand: Hand, index: number}[]} face_down
 * @property {Turn | null} turn
 * @property {Frame | null} result
 *
 * @typedef {object} Position
 * @property {number} balance
 * @property {number} version
 * @property {Stakes} stakes
 * @property {number} stakes_version
 * @property {boolean} ready
 * @property {Settlement | null} last
 * @property {boolean} muted
 * @property {boolean} playing
 * @property {number} refill_below
 * @typedef {Person & Position} You
 *
 * @typedef {object} State
 * @property {number} seq
 * @property {Frame & {terms: Terms}} table
 * @property {Round | null} round
 * @property {You | null} you
 * @property {Frame | null} call
 * @property {Frame | null} shoe_info
 * @property {Frame} roads
 * @property {Frame | null} circle
 * @property {{pledged: number, missing: number}} seeds
 * @property {Frame[]} chat
 * @property {Frame} stakes
 * @property {Frame} present
 * @property {Frame} [standings]
 * @property {Frame | null} peek
 *
 * A view draws the state. It is also given the frame that led there, if one did, for motion and sound.
 * @typedef {(state: State, frame: Frame) => void} View
 */
export {};
