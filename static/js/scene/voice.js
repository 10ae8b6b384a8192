/** The dealer's voice. Only the device's own voices are used, so no name or call leaves it. @import {View} from "../client/types.js" */

import { $, setText, watcher } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { recall, remember } from "../lib/memory.js";
import { isMuted } from "./sound.js";

/** @returns {boolean} */
const isOn = () => recall("voice", false);

function localVoice() {
  const language = document.documentElement.lang.slice(0, 2);
  const voices = globalThis.speechSynthesis?.getVoices() ?? [];
  const fitting = voices.filter(({ localService, lang }) => localService && lang.toLowerCase().startsWith(language));
  return fitting.find((voice) => voice.default) ?? fitting[0];
}

/** @param {string} words */
function say(words) {
  const voice = isOn() && !isMuted() && localVoice();
  if (!voice) return;
  speechSynthesis.cancel(); // a call that is late is worse than none
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { voice, lang: voice.lang, rate: 1.15 }));
}

/** @returns {View} */
export function voiceView() {
  const [toggle, line, changed] = [/** @type {HTMLButtonElement} */ ($("#voice")), $("#call-line"), watcher()];
  function label() {
    toggle.disabled = !localVoice();
    const state = isOn() ? _("Dealer's voice is on") : _("Dealer's voice is off");
    setText(toggle, toggle.disabled ? _("No voice on this device") : state);
  }
  label();
  globalThis.speechSynthesis?.addEventListener?.("voiceschanged", label);
  toggle.closest("dialog")?.addEventListener("opened", label);
  toggle.addEventListener("click", () => {
    remember("voice", !isOn());
    label();
    speechSynthesis.cancel();
    say(line.textContent ?? "");
  });
  return (_state, frame) => {
    if (changed(line.textContent) && frame.call) say(line.textContent ?? "");
  };
}
