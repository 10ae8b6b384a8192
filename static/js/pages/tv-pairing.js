/** A TV that shows its code, and waits for a host to type it. */

import "../lib/double-taps.js";
import { $, setText } from "../lib/dom.js";
import { fetchJson } from "../lib/fetch-json.js";
import { warnOfLoopback } from "../lib/loopback.js";
import { spaced } from "../tv/invitation.js";
import { fillScreen } from "../tv/screen.js";

const ASK_EVERY_MS = 1500;

async function ask() {
  const answer = await fetchJson("/api/tv/");
  if (answer?.url) return location.replace(answer.url);
  $("#connection").hidden = Boolean(answer);
  setText($("#pairing-code"), spaced(answer?.code ?? "······")); // a code that cannot be confirmed may have lapsed
  setTimeout(ask, ASK_EVERY_MS);
}

fillScreen();
warnOfLoopback();
setTimeout(ask, ASK_EVERY_MS);
