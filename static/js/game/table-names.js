/** Tables that nobody named are named in the reader's language: practice tables, and those that a site starts with. */

import { _ } from "../lib/i18n.js";

const DEFAULT_NAMES = new Map([
  ["Main table", _("Main table")],
  ["Squeeze salon", _("Squeeze salon")],
  ["Chemin de Fer", _("Chemin de Fer")],
  ["Mini baccarat", _("Mini baccarat")],
  ["Big baccarat", _("Big baccarat")],
  ["Party tournament", _("Party tournament")],
]);

/** @param {{name: string, private?: boolean, practice?: boolean}} table */
export const tableName = (table) => ((!table.private || table.practice) && DEFAULT_NAMES.get(table.name)) || table.name;
