/** The sponsors' pictures, while the room waits and in the breaks. @import {View} from "../client/types.js" */

import { $, fill, h, watcher } from "../lib/dom.js";

/** @returns {View} */
export function sponsorsView() {
  const changed = watcher();
  return ({ table }) => {
    if (!changed(table.sponsors)) return;
    document.body.classList.toggle("sponsored", table.sponsors.length > 0);
    fill($("#sponsors"), ...table.sponsors.map((src) => h("img", { src, alt: "" })));
  };
}
