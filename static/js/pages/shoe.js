/** A shoe's page. */

import { $ } from "../dom.js";
import { drawRoads, enableRoadSwitch } from "../views/roads.js";

drawRoads(JSON.parse($("#roads").dataset.roads ?? "{}"));
enableRoadSwitch();
