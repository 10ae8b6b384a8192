/** The table on a TV. */

import "../lib/double-taps.js";
import { App } from "../client/app.js";
import { $, setText } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { callView } from "../scene/call.js";
import { countdownView } from "../scene/countdown.js";
import { fortuneView } from "../scene/fortune.js";
import { handsView } from "../scene/hands.js";
import { momentsView } from "../scene/moments.js";
import { seatsView } from "../scene/seats.js";
import { shoeView } from "../scene/shoe.js";
import { isMuted, soundView, toggleMute } from "../scene/sound.js";
import { plan, stageView } from "../scene/stage.js";
import { suspenseView } from "../scene/suspense.js";
import { voiceView } from "../scene/voice.js";
import { arrivalsView } from "../tv/arrivals.js";
import { atStakeView } from "../tv/at-stake.js";
import { asAudience } from "../tv/audience.js";
import { betsView } from "../tv/bets.js";
import { boardView } from "../tv/board.js";
import { cheersView } from "../tv/cheers.js";
import { tvConnectionView } from "../tv/connection.js";
import { finalistsView } from "../tv/finalists.js";
import { headingView } from "../tv/heading.js";
import { intervalView } from "../tv/interval.js";
import { invitationView } from "../tv/invitation.js";
import { languageView } from "../tv/language.js";
import { lessonView } from "../tv/lesson.js";
import { linesFor } from "../tv/lines.js";
import { newsView } from "../tv/news.js";
import { tvPlan } from "../tv/plan.js";
import { tvPodiumView } from "../tv/podium.js";
import { prizeDrawView } from "../tv/prize-draw.js";
import { roadView } from "../tv/road.js";
import { fillScreen } from "../tv/screen.js";
import { sealedView } from "../tv/sealed.js";
import { Show } from "../tv/show.js";
import { sponsorsView } from "../tv/sponsors.js";
import { teamPodiumView } from "../tv/teams.js";

const app = new App(document.body.dataset.slug ?? "");
const show = new Show(app);
app.statusViews.push(tvConnectionView());
const views = [
  show.view,
  languageView(),
  headingView(show),
  stageView(() => show.redraw(), tvPlan),
  callView((state) => linesFor(state, show)),
  seatsView(),
  shoeView(),
  handsView(),
  momentsView(),
  suspenseView(),
  fortuneView(() => plan.dealer),
  countdownView(),
  betsView(),
  sealedView(),
  atStakeView(),
  arrivalsView(show),
  lessonView(show),
  intervalView(show),
  sponsorsView(),
  teamPodiumView(show),
  prizeDrawView(show),
  finalistsView(show),
  tvPodiumView(show),
  invitationView(app.slug),
  roadView(),
  boardView(show),
  cheersView(),
  soundView(),
  voiceView(),
];
app.views.push(...views.map(asAudience), newsView(app, show));

const labelSound = () => setText($("#mute"), isMuted() ? _("Sound is off") : _("Sound is on"));
labelSound();
$("#mute").addEventListener("click", () => {
  toggleMute();
  labelSound();
});
fillScreen();
app.socket.start();
