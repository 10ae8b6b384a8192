/** The table's page. */

import { App } from "../app.js";
import { $, dialog } from "../dom.js";
import { coloursView } from "../scene/colours.js";
import { explainComputers } from "../scene/computers.js";
import { stayAwake, vibrationView } from "../scene/device.js";
import { voiceView } from "../scene/voice.js";
import { soundView } from "../sound.js";
import { chatView } from "../views/chat.js";
import { choicesView } from "../views/choices.js";
import { enableControls, openDialog } from "../views/controls.js";
import { guideView } from "../views/guide.js";
import { hostView } from "../views/host.js";
import { invitation } from "../views/invite.js";
import { oddsView } from "../views/odds.js";
import { outcomeView } from "../views/outcome.js";
import { peopleView } from "../views/people.js";
import { roomViews } from "../views/room.js";
import { squeezeView } from "../views/squeeze.js";
import { tray } from "../views/tray.js";

const app = new App(document.body.dataset.slug ?? "");
const { view: trayView, betOn } = tray(app);
const invite = invitation(app, () => dialog("#invite").open);
app.views.push(
  ...roomViews(app, betOn),
  trayView,
  choicesView(app),
  squeezeView(app),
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
// Not awaited: the socket and a first bet need none of it.
if ("party" in document.body.dataset)
  import("../party/index.js").then(({ partyViews }) => {
    app.views.push(...partyViews(app));
    app.dispatch({ type: "redraw" });
  });
enableControls();
explainComputers();
stayAwake();

$("#invite").addEventListener("opened", invite.load);
if (location.hash === "#invite") {
  history.replaceState(null, "", location.pathname);
  openDialog("invite");
}
app.socket.start();
