/** The table's sounds, made with Web Audio. @import {View} from "../client/types.js" */

import { afterPaint } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";

/** @type {AudioContext | undefined} */
let audio;

export const isMuted = () => recall("muted", false);
export const toggleMute = () => remember("muted", !isMuted());

/** @param {AudioContext} context @param {AudioScheduledSourceNode} source @param {AudioNode} last @param {number} delay @param {number} seconds @param {number} volume */
function ring(context, source, last, delay, seconds, volume) {
  const start = context.currentTime + delay;
  const gain = new GainNode(context, { gain: 0 });
  gain.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + seconds);
  last.connect(gain).connect(context.destination);
  source.start(start);
  source.stop(start + seconds);
}

/** @param {number[]} notes in hertz, or 0 for a rest @param {number} gap @param {number} seconds @param {number} [volume] */
export function tones(notes, gap, seconds, volume = 0.12) {
  for (const [index, frequency] of notes.entries()) {
    if (!audio || isMuted()) return;
    if (!frequency) continue;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    ring(audio, tone, tone, index * gap, seconds, volume);
  }
}

function wake() {
  audio ??= new AudioContext();
  audio.resume();
}

function swish() {
  if (!audio || isMuted()) return;
  const buffer = audio.createBuffer(1, audio.sampleRate / 6, audio.sampleRate);
  buffer.getChannelData(0).set(Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1));
  const noise = new AudioBufferSourceNode(audio, { buffer });
  ring(audio, noise, noise.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: 2600 })), 0, 0.15, 0.25);
}

/** @returns {View} */
export function soundView() {
  // Browsers allow sound only after the visitor has done something.
  for (const gesture of ["pointerup", "keydown"]) {
    addEventListener(gesture, () => {
      if (!isMuted()) afterPaint(wake);
    });
  }
  return ({ you }, frame) => {
    if (frame.type === "card" || frame.type === "dealt") swish();
    else if (frame.type === "sent" && frame.command.type === "bet") afterPaint(() => tones([2100, 2800], 0.035, 0.05));
    else if (frame.type === "betting") tones([523, 659], 0.12, 0.3, 0.06);
    else if (frame.type === "locked") tones([880], 0, 0.6, 0.08);
    else if (frame.type === "turn" && frame.player === you?.player) tones([784, 988], 0.1, 0.3);
  };
}
