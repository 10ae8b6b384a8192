/** The views of the table itself, for players and spectators alike. @import {App} from "../client/app.js" @import {View} from "../client/types.js" */

import { verdictView } from "../fair/verdict-view.js";
import { countdownView } from "../scene/countdown.js";
import { sceneViews } from "../scene/index.js";
import { tableHeadingView } from "./heading.js";
import { later } from "./later.js";
import { noticesView } from "./notices/index.js";
import { roadsView } from "./roads.js";

/** @param {App} app @param {(spot: string) => void} onTap @returns {View[]} */
export const tableViews = (app, onTap) => [
  tableHeadingView(),
  ...sceneViews(app, onTap),
  countdownView(),
  roadsView(),
  later(
    app,
    ({ standings }) => standings,
    async () => (await import("../standings/index.js")).standingsView(app),
  ),
  noticesView(app),
  verdictView(app),
];
