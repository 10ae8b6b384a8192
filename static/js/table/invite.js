/** The table's link, code and QR code. @import {App} from "../client/app.js" @import {View} from "../client/types.js" */

import { copyFrom } from "../lib/copy.js";
import { $, fill, h, watcher } from "../lib/dom.js";
import { fetchJson } from "../lib/fetch-json.js";
import { _ } from "../lib/i18n.js";
import { loopbackWarning } from "../lib/loopback.js";
import { toast } from "./notices/messages.js";

const RETRY_MS = 3000;

/** @param {App} app @param {() => boolean} isShowing @returns {{view: View, load: () => Promise<void>}} */
export function invitation(app, isShowing) {
  const [copy, changed] = [document.getElementById("copy-link"), watcher()];
  copy?.addEventListener(
    "click",
    () => copyFrom(document.querySelector("#invitation input")) && toast(_("Link copied.")),
  );

  let [asked, retry] = [0, 0];

  async function load() {
    const asking = ++asked;
    clearTimeout(retry);
    const answer = await fetchJson(`/api/tables/${app.slug}/invitation/`);
    if (asking !== asked) return;
    if (!answer) retry = setTimeout(() => isShowing() && load(), RETRY_MS);
    const { link, code, address } = answer ?? {};
    if (!changed(answer)) return;
    if (copy) copy.hidden = !link;
    if (!link) {
      const why = answer ? _("Ask the host for the current invitation.") : _("The invitation could not be loaded.");
      fill($("#invitation"), h("p", {}, why));
      return;
    }
    fill(
      $("#invitation"),
      loopbackWarning(link),
      h("img", {
        src: `/t/${app.slug}/qr.svg?${code ?? ""}`,
        alt: _("QR code of the link to this table"),
        class: "qr",
      }),
      h("p", { class: "address", translate: "no" }, address),
      code &&
        h(
          "p",
          { class: "code" },
          h("small", {}, _("Code for the lobby")),
          h("b", {}, `${code.slice(0, 3)}-${code.slice(3)}`),
        ),
      h("input", {
        value: link,
        readonly: true,
        "aria-label": _("Link to this table"),
        onfocus: (event) => event.target.select(),
      }),
    );
  }
  return {
    load,
    view: (_state, frame) => {
      if (!["snapshot", "table"].includes(frame.type)) return;
      if (isShowing()) return void load();
      // It may have been replaced, so the dialog must not open on the old one.
      asked++;
      changed();
      fill($("#invitation"));
      if (copy) copy.hidden = true;
    },
  };
}
