/** The dealer's voice. Only the device's own voices are used, so no name or call leaves it. @import {View} from "../client/types.js" */

import { $, setText, watcher } from "../lib/dom.js";
import { LANGUAGE } from "../lib/formats.js";
import { _ } from "../lib/i18n.js";
import { recall, remember } from "../lib/memory.js";
import { isMuted } from "./sound.js";

/** @returns {boolean} */
const isOn = () => recall("voice", false);

/** "zh-HK" is zh, Hant and HK. Android writes zh_HK, and may add more after it. @param {string} tag */
function partsOf(tag) {
  const [plain = "und"] = tag.replaceAll("_", "-").match(/^[a-z]{2,3}(-[a-z]{4})?(-[a-z]{2})?\b/i) ?? [];
  return new Intl.Locale(plain).maximize();
}

/** The reader's own region comes first, so that Hong Kong hears Cantonese and Mexico its own Spanish. */
function localVoice() {
  const [page, reader] = [partsOf(LANGUAGE), partsOf(navigator.language)];
  const region = reader.language === page.language && reader.script === page.script ? reader.region : page.region;
  const voices = globalThis.speechSynthesis?.getVoices() ?? [];
  const fitting = voices.filter(({ localService, lang }) => localService && partsOf(lang).language === page.language);
  const nearest = fitting.filter(({ lang }) => partsOf(lang).region === region);
  return nearest.find((voice) => voice.default) ?? nearest[0] ?? fitting.find((voice) => voice.default) ?? fitting[0];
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
