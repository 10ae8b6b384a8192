/** Tables that nobody named are named in the reader's language: practice tables, and those that a site starts with. */

import { TABLE_NAMES } from "../generated/game.js";

/** @param {{name: string, private?: boolean, practice?: boolean}} table */
export function tableName({ name, private: isPrivate, practice }) {
  return (!isPrivate || practice) && Object.hasOwn(TABLE_NAMES, name) ? TABLE_NAMES[name] : name;
}
