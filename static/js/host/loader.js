/** The host's controls, which are fetched only for someone who has a use for them. @import {App} from "../client/app.js" @import {View} from "../client/types.js" */

import { mayGoOn } from "../game/roles.js";
import { _ } from "../lib/i18n.js";
import { pin } from "../table/notices/messages.js";
import { roleNoticesView } from "./role-notices.js";

/** @param {App} app @returns {View} */
export function hostView(app) {
  const tell = roleNoticesView();
  let wanted = false;
  return (state, frame) => {
    tell(state, frame);
    if (wanted || !mayGoOn(state)) return;
    wanted = true;
    import("./index.js").then(
      ({ hostPanelViews }) => {
        app.views.push(...hostPanelViews(app));
        app.dispatch({ type: "redraw" });
      },
      () => pin("lost", [_("The host controls could not be loaded. Reload the page.")]),
    );
  };
}
