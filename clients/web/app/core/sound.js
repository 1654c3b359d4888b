// Short sounds made on the spot, so that there is nothing to download.
import { preferences } from "./preferences.js";

/** Each note is a pitch in hertz, then its start and length in seconds. */
const SOUNDS = {
  move: [[330, 0, 0.07]],
  capture: [
    [260, 0, 0.07],
    [180, 0.06, 0.12],
  ],
  notice: [
    [587, 0, 0.18],
    [784, 0.11, 0.3],
  ],
  refused: [
    [196, 0, 0.1],
    [147, 0.09, 0.2],
  ],
  lowTime: [
    [880, 0, 0.1],
    [880, 0.18, 0.1],
  ],
  end: [
    [523, 0, 0.3],
    [659, 0.13, 0.3],
    [784, 0.26, 0.55],
  ],
};

/** @type {AudioContext | undefined} */
let audio;

// Browsers allow sound only after a gesture.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    if (preferences.muted || !window.AudioContext) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  });
}

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  if (preferences.muted || audio?.state !== "running") return;
  for (const [frequency, delay, length] of SOUNDS[name]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.25, start + 0.004);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
