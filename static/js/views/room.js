/** The views of the table itself, for players and spectators alike. @import {App} from "../app.js" @import {View} from "../types.js" */

import { later } from "../later.js";
import { sceneViews } from "../scene/index.js";
import { countdownView } from "./countdown.js";
import { feltView } from "./felt.js";
import { noticesView } from "./notices.js";
import { proofView } from "./proof.js";
import { roadsView } from "./roads.js";

/** @param {App} app @param {(spot: string) => void} onTap @returns {View[]} */
export const roomViews = (app, onTap) => [
  feltView(),
  ...sceneViews(app, onTap),
  countdownView(),
  roadsView(),
  later(
    app,
    ({ standings }) => standings,
    async () => (await import("./standings.js")).standingsView(app),
  ),
  noticesView(app),
  proofView(app),
];
