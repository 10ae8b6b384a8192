/** The offer of the first lesson at a table. @import {View} from "../client/types.js" */

import { sum } from "../client/store.js";
import { $, button, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { closeOffer, isOffered } from "./offered.js";

/** It takes the place of the roads, which mean nothing to a newcomer yet. @returns {View} */
export function offerView() {
  if (!isOffered()) return () => {};
  let [open, wanted] = [true, false];
  const show = () => {
    offer.hidden = !(open && wanted);
    document.body.classList.toggle("offering", !offer.hidden);
  };
  const decline = () => {
    closeOffer();
    open = false;
    show();
    $("#road-strip").focus();
  };
  const offer = h(
    "section",
    { id: "lesson-offer", "aria-label": _("First lesson"), hidden: true },
    h("p", {}, _("New to baccarat?")),
    h("a", { class: "button primary", href: `/learn/?table=${document.body.dataset.slug}` }, _("Learn in 3 hands")),
    button("✕", decline, { "aria-label": _("No, thanks") }),
  );
  $("#road-strip").before(offer);
  // Coming back from the lesson can restore this page as it was left.
  addEventListener("pageshow", () => {
    open = isOffered();
    show();
  });
  return ({ you, table }) => {
    // Nobody is called away from their chips, or from a tournament that would go on without them.
    const competing = table.format_traits.ends && table.status === "open" && you?.playing;
    const now = !competing && !you?.last && !sum(you?.stakes ?? {});
    if (now === wanted) return;
    wanted = now;
    show();
  };
}
