/** A table with no server: the lesson's frames go through the real reducer and scene. @import {Hands} from "./cards.js" @import {Frame, Hand, State, Terms} from "../client/types.js" */

import { reduce } from "../client/store.js";
import { CHIP } from "../game/money.js";
import { isNatural, total, winnerOf } from "../game/rules.js";
import { NO_FORMAT } from "../game/traits.js";
import { motionAllowed } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { sceneViews } from "../scene/index.js";

const [CARD_MS, STAKE] = [420, 25 * CHIP];
const YOU = { player: 1, nickname: _("You"), colour: 0, stakes: {} };
const GUESTS = ["player", "banker"].map((spot, at) => ({
  player: at + 2,
  nickname: _("Guest {number}", { number: at + 1 }),
  colour: 3 + 4 * at,
  stakes: { [spot]: (at + 1) * 10 * CHIP },
}));

export class SetTable {
  /** @type {State | null} */
  state = null;
  isOpen = true;
  /** @type {Hands} */
  hands = { player: [], banker: [] };
  #round = 0;
  #seq = 0;
  #views;

  /** @param {Terms} terms @param {(spot: string) => void} onTap */
  constructor(terms, onTap) {
    this.terms = terms;
    this.#views = sceneViews(this, onTap);
    this.#show({
      type: "snapshot",
      seq: 0,
      table: { status: "open", format_traits: NO_FORMAT, teams: [], terms },
      roads: { beads: [], big: [], big_eye: [], small: [], cockroach: [] },
      round: null,
      you: YOU,
      present: { players: 1 + GUESTS.length, people: GUESTS.map((guest) => ({ ...guest, stakes: {} })) },
      stakes: { round: 0, totals: {}, bettors: [] },
    });
  }

  get expected() {
    return { stakes: this.state?.you?.stakes ?? {} };
  }

  /** @param {Frame} frame */
  #show(frame) {
    this.state = reduce(this.state, frame);
    for (const view of this.#views) view(/** @type {State} */ (this.state), frame);
  }

  /** @param {string} type @param {Frame} fields */
  #step(type, fields) {
    this.#show({ type, seq: ++this.#seq, round: this.#round, ...fields });
  }

  /** @param {string} type @param {Frame} fields */
  async #slowStep(type, fields) {
    this.#step(type, fields);
    if (motionAllowed()) await new Promise((resolve) => setTimeout(resolve, CARD_MS));
  }

  /** @param {Hands} hands that this round will deal */
  open(hands) {
    this.hands = hands;
    this.#round++;
    this.#step("betting", { terms: this.terms, ends_at: null, call: { code: "place_bets" } });
    this.#show({ type: "stakes", round: this.#round, totals: {}, bettors: GUESTS });
  }

  /** Takes the bet, and deals four cards face down. @param {string} spot */
  async deal(spot) {
    this.#show({ ...this.state, type: "snapshot", you: { ...YOU, stakes: { [spot]: STAKE } } });
    await this.#slowStep("locked", { pledges: [], call: { code: "no_more_bets" } });
    for (const index of [0, 1]) {
      for (const hand of ["player", "banker"])
        await this.#slowStep("dealt", { hand, index, call: { code: "face_down" } });
    }
  }

  /** The dealer names each card and no more, so as not to answer the next question. @param {Hand} hand @param {number[]} indices */
  async turn(hand, ...indices) {
    for (const index of indices) {
      const card = this.hands[hand][index];
      const call = { code: "card", hand, rank: card[0], third: index === 2, total: null };
      await this.#slowStep("card", { hand, index, card, call });
    }
  }

  settle() {
    const { player, banker } = this.hands;
    const outcome = { winner: winnerOf(player, banker), player_total: total(player), banker_total: total(banker) };
    const noEnd = { length: 0, last: [] };
    this.#step("result", {
      ...outcome,
      winning_spots: [outcome.winner],
      bettors: GUESTS,
      road_ends: { beads: noEnd, big: noEnd, big_eye: noEnd, small: noEnd, cockroach: noEnd },
      call: { code: "result", ...outcome, natural: isNatural(player) || isNatural(banker) },
    });
    return outcome.winner;
  }
}
