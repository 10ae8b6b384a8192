/** The tables that every site starts with are named in the reader's language, until an operator renames them. */

import { _ } from "../lib/i18n.js";

const DEFAULT_NAMES = new Map([
  ["Main table", _("Main table")],
  ["Squeeze salon", _("Squeeze salon")],
  ["Chemin de Fer", _("Chemin de Fer")],
]);

/** @param {{name: string, private?: boolean}} table */
export const tableName = (table) => (!table.private && DEFAULT_NAMES.get(table.name)) || table.name;
