/** Turns frames into notices. @import {App} from "../../client/app.js" @import {Frame, View} from "../../client/types.js" */

import { chipNews } from "../../game/chip-news.js";
import { courseNews } from "../../game/course-news.js";
import { _ } from "../../lib/i18n.js";
import { accountNoticesView } from "./account.js";
import { announcementsView } from "./announcements.js";
import { connectionView } from "./connection.js";
import { pin, toast } from "./messages.js";
import { enableNoticeboard } from "./noticeboard.js";
import { refusalsView } from "./refusals.js";

/** @param {App} app @returns {View} */
export function noticesView(app) {
  app.statusViews.push(connectionView(app));
  enableNoticeboard();
  const [showRefusals, showAccountNotices] = [refusalsView(), accountNoticesView(app, pin)];
  const [showAnnouncements, changeOfCourse] = [announcementsView(), courseNews()];

  return (state, frame) => {
    showRefusals(state, frame);
    showAccountNotices(state, frame);
    if (frame.type === "last_hand") toast(_("A new shoe after this round."));
    const isOwnEntry = frame.entries?.some((/** @type {Frame} */ { player }) => player === state.you?.player); // told already
    if (chipNews(frame) && !isOwnEntry) toast(chipNews(frame));
    showAnnouncements(state, frame);
    const change = changeOfCourse(state);
    if (change) toast(change);
  };
}
