/** The table on a TV. */

import { App } from "../app.js";
import { dialog } from "../dom.js";
import { invitation } from "../views/invite.js";
import { peopleView } from "../views/people.js";
import { roomViews } from "../views/room.js";

const app = new App(document.body.dataset.slug ?? "");
app.views.push(...roomViews(app, () => {}), peopleView(), invitation(app, () => true).view);
dialog("#podium").addEventListener("click", () => dialog("#podium").close());
app.socket.start();
