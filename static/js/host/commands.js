/** Sends a host's commands so that a double tap counts once. @import {App} from "../client/app.js" @import {Attributes} from "../lib/dom.js" @import {Frame} from "../client/types.js" */

import { button, dialog } from "../lib/dom.js";
import { AFTER_TAP_MS, settle } from "../lib/settle.js";

/** Two presses of a key, or two slow taps, come within this. */
const REPEAT_MS = 1000;

export class Orders {
  #last = { order: "", at: 0 };

  /** @param {App} app */
  constructor(app) {
    this.app = app;
  }

  /** Nothing is sent while the same order is unanswered, or has only just gone. @param {string} action @param {Frame} [fields] */
  give(action, fields = {}) {
    const order = JSON.stringify([action, fields]);
    const same = (/** @type {Frame} */ sent) =>
      sent.action === action && Object.entries(fields).every(([name, value]) => sent[name] === value);
    const justGone = order === this.#last.order && performance.now() - this.#last.at < REPEAT_MS;
    if (justGone || [...this.app.socket.pending.values()].some(same)) return;
    this.#last = { order, at: performance.now() };
    settle(dialog("#host"), AFTER_TAP_MS); // its answer may put another control under the finger
    this.app.send("host", { action, ...fields });
  }

  /** @param {string} label @param {string} action @param {{fields?: Frame, question?: string, attributes?: Attributes}} [options] */
  control(label, action, { fields, question, attributes } = {}) {
    const give = () => (!question || confirm(question)) && this.give(action, fields);
    return button(label, give, { "data-host": action, ...attributes });
  }

  /** It shows what the table says, never what was merely tapped. @param {string} label @param {boolean} on @param {string} action @param {Frame} [fields] */
  toggle(label, on, action, fields) {
    return this.control(label, action, { fields, attributes: { role: "switch", "aria-checked": String(on) } });
  }
}

/** Redraws a group of controls, and leaves the keyboard where it was. @param {HTMLElement} group @param {(HTMLElement | false | undefined)[]} controls */
export function redraw(group, ...controls) {
  const focused = [...group.querySelectorAll("button")].findIndex((control) => control.matches(":focus"));
  group.replaceChildren(...controls.flatMap((control) => control || []));
  group.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
}
