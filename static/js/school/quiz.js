/** One spell of questions: a drill, which goes on until the pupil leaves, or the timed test. @import {Question} from "./questions.js" */

import { $, fill, h, setText } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { close, NEXT, pick, verdictOn } from "./answers.js";
import { handsInWords, layOut } from "./cloth.js";
import { DRILLS } from "./drills.js";
import { nextCase, noteCase, noteCell, progress } from "./progress.js";

/** How long a right answer stays lit. */
const GLANCE_MS = 450;

export class Quiz {
  right = 0;
  wrong = 0;
  /** @type {Record<string, string>} */
  #last = {};
  #over = false;

  /** @param {() => void} onAnswer */
  constructor(onAnswer) {
    this.onAnswer = onAnswer;
  }

  /** Whatever it was waiting for never comes, so `setCase` goes no further. */
  end() {
    this.#over = true;
    close();
  }

  /** @param {string} drill @param {boolean} [gapsOnly] */
  async setCase(drill, gapsOnly) {
    const name = nextCase(progress(), drill, { last: this.#last[drill], gapsOnly });
    const [questions, wrongBefore] = [DRILLS[drill].set(name), this.wrong];
    this.#last[drill] = name;
    $("#drill-cloth").dataset.drill = drill;
    for (const question of questions) {
      const given = await this.#ask(question);
      const right = given === question.answer;
      this[right ? "right" : "wrong"]++;
      if (question.cell) noteCell(question.cell, right);
      // Noted at once, since the pupil may leave while reading the rule.
      const isLast = question === questions[questions.length - 1];
      if (right ? isLast && this.wrong === wrongBefore : this.wrong === wrongBefore + 1) noteCase(drill, name, right);
      this.onAnswer();
      if (right && (!isLast || questions.length === 1)) await this.#nod(given);
      else await this.#explain(question, given);
    }
  }

  /** @param {Question} question */
  #ask({ hands, counted = false, prompt, options }) {
    layOut(hands, counted);
    setText($("#said"), "");
    fill($("#words"), h("span", { class: "unseen" }, handsInWords(hands, counted)), " ", h("b", {}, prompt));
    return pick(options);
  }

  /** @param {string} given @returns {Promise<void>} */
  #nod(given) {
    $(`#answers [value="${given}"]`).classList.add("chosen");
    setText($("#said"), _("Right."));
    return new Promise((resolve) => setTimeout(() => this.#over || resolve(), GLANCE_MS));
  }

  /** @param {Question} question @param {string} given */
  #explain(question, given) {
    layOut(question.hands, true);
    fill($("#words"), verdictOn(question, given), " ", question.rule);
    return pick(NEXT);
  }
}
