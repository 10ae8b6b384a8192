/** The table on a TV. */

import { App } from "../app.js";
import { dialog } from "../dom.js";
import { stayAwake } from "../scene/device.js";
import { gatheringView } from "../scene/gathering.js";
import { voiceView } from "../scene/voice.js";
import { invitation } from "../views/invite.js";
import { roomViews } from "../views/room.js";

const app = new App(document.body.dataset.slug ?? "");
app.views.push(...roomViews(app, () => {}), gatheringView(), voiceView(), invitation(app, () => true).view);
dialog("#podium").addEventListener("click", () => dialog("#podium").close());
stayAwake();
app.socket.start();
