/** A screen for the room reads the host's choice of language. @import {View} from "../client/types.js" */

/** @returns {View} */
export const languageView =
  () =>
  ({ table }) => {
    if (table.language !== document.body.dataset.tableLanguage) location.reload();
  };
