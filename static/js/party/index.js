/** What a party tournament adds to the table's page. @import {App} from "../client/app.js" @import {State, View} from "../client/types.js" */

import { later } from "../table/later.js";
import { missedView } from "./missed.js";
import { outlookView } from "./outlook.js";
import { ownEntryView } from "./own-entry.js";
import { stripView } from "./strip.js";

/** Anyone may go out once a hand is locked. @param {State} state */
const mayBeSidelined = ({ you, party, round }) =>
  you && (!you.playing || (party && (!you.place || party.played > 0 || round?.pledges)));

/** @param {App} app @returns {View} */
export function partyView(app) {
  const sidelines = later(app, mayBeSidelined, async () => (await import("./sidelines.js")).sidelinesView(app));
  const interval = later(
    app,
    ({ table }) => table.format_traits.has_heats,
    async () => (await import("./interval.js")).intervalView(app),
  );
  const teams = later(
    app,
    ({ table }) => table.teams.length,
    async () => (await import("./team-choice.js")).teamChoiceView(app),
  );
  const views = [interval, teams, stripView(), outlookView(), missedView(app), ownEntryView(), sidelines];
  return (state, frame) => {
    // The table's next game may be of another kind.
    if (state.table.format_traits.has_field) for (const view of views) view(state, frame);
  };
}
