/** The first lesson is offered until it is taken or declined. */

import { recall, remember } from "../lib/memory.js";

const KEY = "lesson-answered";

export const isOffered = () => !recall(KEY, false);

export const closeOffer = () => remember(KEY, true);
