/** A club's page, which keeps its next game fresh. */

import { keepFresh } from "../lib/refresh.js";
import { showTimes } from "../lib/times.js";

const REFRESH_MS = 15_000;

keepFresh(REFRESH_MS, showTimes);
