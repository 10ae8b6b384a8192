/** @import {View} from "../client/types.js" */

/** A player may put their own browser on show. The room must not see their sealed bet or the cards that they hold. @param {View} view @returns {View} */
export const asAudience = (view) => (state, frame) => view({ ...state, you: null, peek: null }, frame);
