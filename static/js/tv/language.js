/** A screen for the room reads the host's choice of language. @import {View} from "../client/types.js" */

import { LANGUAGE } from "../lib/formats.js";

/** @returns {View} */
export const languageView =
  () =>
  ({ table }) => {
    if (table.language && table.language !== LANGUAGE) location.reload();
  };
