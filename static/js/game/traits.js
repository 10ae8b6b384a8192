/** What a table's style is like, so that no script asks for its name. @import {State} from "../client/types.js" */

import { termsOf } from "../client/store.js";
import { TRAITS } from "../generated/game.js";

/** @param {State} state */
export const styleTraitsOf = (state) => TRAITS[termsOf(state).style];
