/** The button that turns the sound off and on. */

import { $, setText } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { isMuted, toggleMute } from "../scene/sound.js";

export function enableMuteButton() {
  const showMute = () => setText($("#mute"), isMuted() ? _("Sound is off") : _("Sound is on"));
  $("#mute").addEventListener("click", () => [toggleMute(), showMute()]);
  showMute();
}
