/** Sends a host's commands so that a double tap counts once. @import {App} from "../client/app.js" @import {Attributes} from "../lib/dom.js" @import {Frame} from "../client/types.js" */

import { button } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { AFTER_TAP_MS, settle } from "../lib/settle.js";

/** Two presses of a key, or two slow taps, come within this. */
const REPEAT_MS = 1000;

export class HostCommands {
  #last = { command: "", at: 0 };

  /** @param {App} app */
  constructor(app) {
    this.app = app;
  }

  /** Nothing is sent while the same command is unanswered, or has only just gone. @param {string} action @param {Frame} [fields] */
  send(action, fields = {}) {
    const command = JSON.stringify([action, fields]);
    // Only the latest counts, so that someone who chooses green, blue and green again gets green.
    const unanswered = [...this.app.socket.pending.values()]
      .reverse()
      .find((sent) => sent.action === action && sent.player === fields.player);
    const isOnItsWay = unanswered && Object.entries(fields).every(([name, value]) => unanswered[name] === value);
    const justGone = command === this.#last.command && performance.now() - this.#last.at < REPEAT_MS;
    if (justGone || isOnItsWay) return;
    this.#last = { command, at: performance.now() };
    settle(document.body, AFTER_TAP_MS); // its answer may put another control under the finger
    this.app.send("host", { action, ...fields });
  }

  /** @param {string} label @param {string} action @param {{fields?: Frame, question?: string, attributes?: Attributes}} [options] */
  control(label, action, { fields, question, attributes } = {}) {
    const send = () => (!question || confirm(question)) && this.send(action, fields);
    return button(label, send, { "data-host": action, ...attributes });
  }

  /** The server gives them a friendly name instead, in the table's language. @param {number} player */
  hideName(player) {
    return this.control(_("Hide the name"), "hide_name", { fields: { player } });
  }

  /** It shows what the table says, never what was merely tapped. @param {string} label @param {boolean} on @param {string} action @param {Frame} [fields] @param {string} [question] */
  toggle(label, on, action, fields, question) {
    return this.control(label, action, {
      fields,
      question,
      attributes: { role: "switch", "aria-checked": String(on) },
    });
  }
}
