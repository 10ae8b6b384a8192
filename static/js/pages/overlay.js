/** The table as a strip over a stream: the call, the cards, the clock and the leaders. */

import { App } from "../client/app.js";
import { $ } from "../lib/dom.js";
import { callView } from "../scene/call.js";
import { countdownView } from "../scene/countdown.js";
import { handsView } from "../scene/hands.js";
import { shoeView } from "../scene/shoe.js";
import { stageView } from "../scene/stage.js";
import { asAudience } from "../tv/audience.js";
import { tvConnectionView } from "../tv/connection.js";
import { languageView } from "../tv/language.js";
import { leadersView, overlayLines, overlayPlan } from "../tv/overlay.js";
import { Show } from "../tv/show.js";

const app = new App(document.body.dataset.slug ?? "");
const show = new Show(app);
app.statusViews.push(tvConnectionView());
const views = [
  show.view,
  languageView(),
  leadersView(show),
  stageView(() => show.redraw(), overlayPlan),
  callView((state) => overlayLines(state, show)),
  shoeView(),
  handsView(),
  countdownView(),
];
app.views.push(...views.map(asAudience));

const screen = $("#screen");
const fit = () =>
  screen.style.setProperty(
    "--scale",
    String(Math.min(innerWidth / screen.offsetWidth, innerHeight / screen.offsetHeight)),
  );
fit();
addEventListener("resize", fit);
app.socket.start();
