/** Views that are fetched only once the table has a use for them, to keep the first load small. @import {App} from "../client/app.js" @import {State, View} from "../client/types.js" */

import { _ } from "../lib/i18n.js";
import { pin } from "./notices/messages.js";

let onTheirWay = 0;

/** @param {number} change */
function count(change) {
  onTheirWay += change;
  document.body.toggleAttribute("data-loading", onTheirWay > 0);
}

/** @param {App} app @param {(state: State) => unknown} isWanted @param {() => Promise<View>} load @returns {View} */
export function later(app, isWanted, load) {
  /** @type {View | undefined} */
  let view;
  let asked = false;
  return (state, frame) => {
    view?.(state, frame);
    if (asked || !isWanted(state)) return;
    asked = true;
    count(1);
    load()
      .then(
        (loaded) => {
          view = loaded;
          app.dispatch({ type: "redraw" });
        },
        () => pin("lost", [_("Part of this page could not be loaded. Reload it.")]),
      )
      .finally(() => count(-1));
  };
}
