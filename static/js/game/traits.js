/** What a table's style and format are like, so that no script asks for their names. @import {State} from "../client/types.js" */

import { termsOf } from "../client/store.js";
import { TRAITS } from "../generated/game.js";

/** @param {State} state */
export const styleTraitsOf = (state) => TRAITS[termsOf(state).style];

/** The format's traits for a scene with no table behind it: a replay, or the lesson. @type {State["table"]["format_traits"]} */
export const NO_FORMAT = {
  ends: false,
  sets_limits: false,
  has_field: false,
  needs_house_bank: false,
  has_heats: false,
};
