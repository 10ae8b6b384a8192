/** The table's page. @import {State} from "../types.js" */

import { App } from "../app.js";
import "../desk/submit-once.js";
import { $, dialog } from "../dom.js";
import { later } from "../later.js";
import { coloursView } from "../scene/colours.js";
import { explainComputers } from "../scene/computers.js";
import { stayAwake, vibrationView } from "../scene/device.js";
import { traitsOf } from "../scene/stage.js";
import { voiceView } from "../scene/voice.js";
import { soundView } from "../sound.js";
import { myTurn, termsOf } from "../store.js";
import { joinView } from "../tray/join.js";
import { chatView } from "../views/chat.js";
import { enableControls, openDialog } from "../views/controls.js";
import { guideView } from "../views/guide.js";
import { hostView } from "../views/host.js";
import { invitation } from "../views/invite.js";
import { oddsView } from "../views/odds.js";
import { outcomeView } from "../views/outcome.js";
import { peopleView } from "../views/people.js";
import { roomViews } from "../views/room.js";
import { tray } from "../views/tray.js";

/** @param {State} state */
const hasChoices = (state) => traitsOf(state).seated || termsOf(state).host_deals || myTurn(state);
/** @param {State} state */
const isSqueezed = (state) => traitsOf(state).squeezed;
/** @param {State} state */
const isParty = ({ table }) => table.format === "party";

const app = new App(document.body.dataset.slug ?? "");
app.socket.start(); // first, so that it dials while the views are made
const { view: trayView, betOn } = tray(app);
const invite = invitation(app, () => dialog("#invite").open);
app.views.push(
  ...roomViews(app, betOn),
  trayView,
  joinView(app),
  later(app, hasChoices, async () => (await import("../views/choices.js")).choicesView(app)),
  later(app, isSqueezed, async () => (await import("../views/squeeze.js")).squeezeView(app)),
  later(app, isParty, async () => (await import("../party/index.js")).partyView(app)),
  outcomeView(app.slug),
  peopleView(),
  chatView(app),
  oddsView(app),
  guideView(),
  hostView(app),
  invite.view,
  coloursView(app),
  soundView(),
  voiceView(),
  vibrationView(),
);
enableControls();
explainComputers();
stayAwake();

$("#invite").addEventListener("opened", invite.load);
if (location.hash === "#invite") {
  history.replaceState(null, "", location.pathname);
  openDialog("invite");
}
