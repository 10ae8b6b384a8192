/** The table's link, code and QR code. @import {App} from "../app.js" @import {View} from "../types.js" */

import { $, fetchJson, fill, h } from "../dom.js";
import { _ } from "../i18n.js";

/** @param {App} app @param {() => boolean} isShowing @returns {{view: View, load: () => Promise<void>}} */
export function invitation(app, isShowing) {
  async function load() {
    const { link, code } = (await fetchJson(`/api/tables/${app.slug}/invitation/`)) ?? {};
    if (!link) {
      fill($("#invitation"), h("p", {}, _("Ask the host for the current invitation.")));
      return;
    }
    fill(
      $("#invitation"),
      h("img", {
        src: `/t/${app.slug}/qr.svg?${code ?? ""}`,
        alt: _("QR code of the link to this table"),
        class: "qr",
      }),
      h("p", { class: "address", translate: "no" }, new URL(link).host),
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
      if (["snapshot", "table"].includes(frame.type) && isShowing()) load();
    },
  };
}
