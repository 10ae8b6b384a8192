/** The host's controls, which are fetched only for someone who has a use for them. @import {App} from "../app.js" @import {View} from "../types.js" */

import { mayGoOn } from "../desk/roles.js";
import { tidingsView } from "../desk/tidings.js";
import { _ } from "../i18n.js";
import { pin } from "./notices.js";

/** @param {App} app @returns {View} */
export function hostView(app) {
  const tell = tidingsView();
  let wanted = false;
  return (state, frame) => {
    tell(state, frame);
    if (wanted || !mayGoOn(state)) return;
    wanted = true;
    import("../desk/index.js").then(
      ({ deskViews }) => {
        app.views.push(...deskViews(app));
        app.dispatch({ type: "redraw" });
      },
      () => pin("lost", [_("The host controls could not be loaded. Reload the page.")]),
    );
  };
}
