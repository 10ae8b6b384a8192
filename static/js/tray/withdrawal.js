/** Leaving a tournament, and coming back for the next. @import {App} from "../client/app.js" @import {State, View} from "../client/types.js" */

import { $, setText } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

/** @param {State} state */
const isUnderWay = ({ table }) =>
  table.format_traits.ends && !table.format_traits.has_heats && ["open", "paused"].includes(table.status);

/** @param {App} app @param {boolean} on */
function withdraw(app, on) {
  const losesPlace = on && app.state && isUnderWay(app.state) && app.state.you?.playing;
  if (app.awaits("withdraw")) return;
  if (losesPlace && !confirm(_("You will take no place in this game, and can come back for the next. Withdraw?")))
    return;
  app.send("withdraw", { on });
}

/** @param {App} app @returns {View} */
export function withdrawalView(app) {
  const [inMenu, comeBack] = [$("#withdraw"), $("#come-back")];
  inMenu.addEventListener("click", () => withdraw(app, !app.state?.you?.sits_out));
  comeBack.addEventListener("click", () => withdraw(app, false));
  return (state) => {
    const { table, you } = state;
    const back = isUnderWay(state) || table.status === "finished" ? _("Play the next game") : _("Play after all");
    inMenu.hidden = !you || !table.private || table.status === "closed" || !(table.format_traits.ends || you.sits_out);
    setText(inMenu, you?.sits_out ? back : _("Withdraw and watch"));
    setText(comeBack, back);
  };
}
