/** Someone at a table's door: the page asks until the host has answered, and then goes on. */

import { $ } from "../lib/dom.js";
import { fetchJson } from "../lib/fetch-json.js";

const [FIRST_MS, RETRY_MS] = [1500, 4000];
/** Nobody is about to answer these, so they ask less often. */
const PATIENT = { removed: 3, locked_out: 3 };

const { slug, progress = "{}", closed } = $("#doorstep").dataset;
/** @type {{state: keyof typeof PATIENT | "waiting", request: string | null}} */
const drawn = JSON.parse(progress);

async function ask() {
  const now = document.hidden ? null : await fetchJson(`/api/tables/${slug}/place/`);
  if (!now || (now.state === drawn.state && now.request === drawn.request && !now.closed)) {
    const pause =
      (now?.again_ms ?? RETRY_MS) *
      (drawn.request === "pending" || drawn.state === "waiting" ? 1 : PATIENT[drawn.state]);
    setTimeout(ask, document.hidden ? FIRST_MS : pause * (0.75 + Math.random() / 2));
  } else location.replace(now.state === "inside" && !now.request ? `/t/${slug}/` : `/t/${slug}/place/`);
}

if (closed === undefined && (drawn.request === "pending" || drawn.state === "waiting" || drawn.state in PATIENT))
  setTimeout(ask, FIRST_MS);
