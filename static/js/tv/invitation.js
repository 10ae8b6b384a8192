/** How to join: the QR code, and the address and code to type. @import {State, View} from "../client/types.js" */

import { isBeforeFinal } from "../game/evening.js";
import { $, fill, h, watcher } from "../lib/dom.js";
import { fetchJson } from "../lib/fetch-json.js";
import { _ } from "../lib/i18n.js";
import { loopbackWarning } from "../lib/loopback.js";

const RETRY_MS = 3000;

/** @param {string} code */
export const spaced = (code) => `${code.slice(0, 3)}-${code.slice(3)}`;

/** Why there is nothing to scan. @param {State} state */
function obstacle({ table }) {
  if (table.door_locked) return _("Members only. If you have a card, scan it.");
  return table.hide_invitation ? _("Ask the host for the invitation.") : "";
}

/** It is set as large as its length allows, and breaks before its path. @param {string} address */
function addressLine(address) {
  const parts = address.split(/(?=\/)/).flatMap((part) => [part, h("wbr")]);
  const line = h("p", { class: "address", translate: "no" }, ...parts);
  line.style.setProperty("--letters", String(address.length));
  return line;
}

/** @param {string} slug @returns {View} */
export function invitationView(slug) {
  const [box, changed] = [$("#invitation"), watcher()];
  let [asked, retry] = [0, 0];

  /** @param {string} words */
  function withhold(words) {
    if (changed(words)) fill(box, h("p", { class: "withheld" }, words));
  }

  /** @param {number} request */
  async function load(request) {
    const found = await fetchJson(`/api/tables/${slug}/invitation/`);
    if (request !== asked) return; // it may have been hidden meanwhile
    if (!found) {
      withhold(_("The invitation could not be loaded.")); // the one on show may have been replaced
      retry = setTimeout(load, RETRY_MS, request);
    } else if (!found.link) withhold(_("Ask the host for the invitation."));
    else if (changed(found)) {
      fill(
        box,
        loopbackWarning(found.link),
        h("img", {
          src: `/t/${slug}/qr.svg?${found.code ?? ""}`,
          alt: _("QR code of the link to this table"),
          class: "qr",
        }),
        h("p", { class: "how" }, _("Scan to join, or go to")),
        addressLine(found.address ?? new URL(found.link).host),
        found.code && h("p", { class: "code" }, h("small", {}, _("Code")), " ", h("b", {}, spaced(found.code))),
      );
    }
  }

  return (state, frame) => {
    const { table, party } = state;
    const isLate =
      ["finished", "closed"].includes(table.status) ||
      (state.evening ? !isBeforeFinal(state) : party?.latecomers_open === false);
    box.hidden = table.status !== "waiting" && (isLate || Boolean(obstacle(state)));
    if (!["snapshot", "table"].includes(frame.type)) return;
    clearTimeout(retry);
    asked++;
    if (obstacle(state)) withhold(obstacle(state));
    else load(asked);
  };
}
