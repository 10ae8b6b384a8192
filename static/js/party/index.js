/** What a party tournament adds to the table's page. @import {App} from "../app.js" @import {View} from "../types.js" */

import { missedView } from "./missed.js";
import { sidelinesView } from "./sidelines.js";
import { stripView } from "./strip.js";

/** @param {App} app @returns {View[]} */
export const partyViews = (app) => [stripView(), sidelinesView(app), missedView(app)];
