/** The table's page. @import {State} from "../client/types.js" */

import { App } from "../client/app.js";
import "../lib/double-taps.js";
import "../lib/suggest-name.js";
import { myTurn, termsOf } from "../client/store.js";
import { styleTraitsOf } from "../game/traits.js";
import { hostView } from "../host/loader.js";
import { $, dialog } from "../lib/dom.js";
import { fortuneView } from "../scene/fortune.js";
import { soundView } from "../scene/sound.js";
import { suspenseView } from "../scene/suspense.js";
import { tipsView } from "../scene/tips.js";
import { voiceView } from "../scene/voice.js";
import { guideView } from "../school/guide.js";
import { chatView } from "../table/chat.js";
import { clubView } from "../table/club.js";
import { coloursView } from "../table/colours.js";
import { stayAwake, vibrationView } from "../table/device.js";
import { enableDialogs, openDialog } from "../table/dialogs.js";
import { tableViews } from "../table/index.js";
import { invitation } from "../table/invite.js";
import { enableKeyboard } from "../table/keyboard.js";
import { later } from "../table/later.js";
import { enableMuteButton } from "../table/mute.js";
import { oddsView } from "../table/odds.js";
import { peopleView } from "../table/people.js";
import { tray } from "../tray/index.js";
import { joinView } from "../tray/join.js";
import { outcomeView } from "../tray/outcome.js";
import { withdrawalView } from "../tray/withdrawal.js";

/** @param {State} state */
const hasChoices = (state) => styleTraitsOf(state).seated || termsOf(state).host_deals || myTurn(state);
/** @param {State} state */
const isSqueezed = (state) => styleTraitsOf(state).squeezed;
/** @param {State} state */
const hasField = ({ table }) => table.format_traits.has_field;

const app = new App(document.body.dataset.slug ?? "");
app.socket.start(); // first, so that it dials while the views are made
const { view: trayView, betOn } = tray(app);
const invite = invitation(app, () => dialog("#invite").open);
app.views.push(
  ...tableViews(app, betOn),
  trayView,
  joinView(app),
  withdrawalView(app),
  later(app, hasChoices, async () => (await import("../tray/choices.js")).choicesView(app)),
  later(app, isSqueezed, async () => (await import("../table/squeeze.js")).squeezeView(app)),
  later(app, hasField, async () => (await import("../party/index.js")).partyView(app)),
  outcomeView(app.slug),
  suspenseView(),
  fortuneView(),
  tipsView(),
  clubView(),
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
enableDialogs();
enableMuteButton();
enableKeyboard();
stayAwake();

$("#invite").addEventListener("opened", invite.load);
if (location.hash === "#invite") {
  history.replaceState(null, "", location.pathname);
  openDialog("invite");
}
