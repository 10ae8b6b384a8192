/** Each failed check, and each reason why a check fell short, in plain words. */

import { sentences } from "../lib/formats.js";
import { _ } from "../lib/i18n.js";

/** @type {Record<string, string>} */
export const FLAWS = {
  format: _("The record is malformed."),
  commitment: _("The house seed does not match the commitment made before betting."),
  pledges: _("The list of pledges is not the one that was locked."),
  seed: _("A seed does not match its pledge."),
  remaining: _("The cards left in the shoe are not what they should be."),
  sequence: _("The round does not go on from the one before it."),
  cards: _("The cards shown are not the cards that the seeds draw."),
  hands: _("The hands do not follow the drawing rules."),
  winner: _("The result announced is not what the cards say."),
  own_pledge: _("Your pledge was accepted, but is missing from the list."),
  accepted_seed: _("Your seed was accepted, but is missing from the record."),
  payout: _("Your payout is not what the paytable says."),
  automatic: _("A stake that was made for a player is not what the tournament's rules allow."),
  replaced_bet: _("Your bet was accepted, but an automatic one took its place."),
  cancelled_late: _("The round was cancelled after the lock."),
  own_seed: _("Your seed did not reach the table in time, which a slow connection or a sleeping phone explains."),
  bet_taken_back: _(
    "Your bet was taken back, and an automatic one made. Another device or a slow connection explains that.",
  ),
  no_record: _("The round's published record could not be fetched yet."),
};

/** An honest table gives these too, so they are no proof of anything. */
export const INNOCENT = ["own_seed", "bet_taken_back", "no_record"];

/** @param {string[]} flaws */
export const flawsText = (flaws) => sentences(...flaws.map((flaw) => FLAWS[flaw]));
