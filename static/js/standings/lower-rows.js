/** A `standings` frame has only the first rows. @import {Frame} from "../client/types.js" */

/** Whether the others may have changed although those have not. @param {Frame} frame */
export const movesLowerRows = ({ type }) =>
  ["snapshot", "result", "topped_up", "renamed", "table", "evening", "tournament"].includes(type);
