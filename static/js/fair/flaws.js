/** Each failed check, in plain words. */

import { _ } from "../i18n.js";

/** @type {Record<string, string>} */
export const FLAWS = {
  format: _("The record is malformed."),
  commitment: _("The house seed does not match the commitment made before betting."),
  pledges: _("The list of pledges is not the one that was locked."),
  seed: _("A seed does not match its pledge."),
  remaining: _("The cards left in the shoe are not what they should be."),
  cards: _("The cards shown are not the cards that the seeds draw."),
  hands: _("The hands do not follow the drawing rules."),
  winner: _("The result announced is not what the cards say."),
  own_pledge: _("Your pledge was accepted, but is missing from the list."),
  own_seed: _(
    "Your seed was sent but left out. A slow connection can cause this; so can an operator picking the result.",
  ),
  payout: _("Your payout is not what the paytable says."),
  cancelled_late: _("The round was cancelled after the lock."),
  no_record: _("Your seed was sent, but the round's record could not be fetched."),
};
