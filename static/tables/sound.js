// Sounds are synthesised, and speech is the device's own, so there is nothing to download.
const isOn = () => document.querySelector('#settings [name="sound"]').checked;
const MANDARIN = /^(zh|cmn)(?![-_]HK)/i;
const TOO_LATE = 500; // ms, after which a sound no longer belongs to its move
let audio = null;
let hasSpoken = false;

function envelope(source, start, length, volume) {
  const gain = new GainNode(audio, { gain: 0 });
  gain.gain.setValueAtTime(volume, start);
  gain.gain.exponentialRampToValueAtTime(0.001, start + length);
  source.connect(gain).connect(audio.destination);
}

function tone(start, frequency, length, volume = 0.16) {
  const oscillator = new OscillatorNode(audio, { type: "triangle", frequency });
  envelope(oscillator, start, length, volume);
  oscillator.start(start);
  oscillator.stop(start + length);
  return oscillator;
}

function glide(start, from, to, length) {
  const { frequency } = tone(start, from, length, 0.3);
  frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + length);
}

function noise(start, cutoff, length, volume) {
  const buffer = audio.createBuffer(1, audio.sampleRate * length, audio.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let i = 0; i < samples.length; i++) samples[i] = Math.random() * 2 - 1;
  const source = new AudioBufferSourceNode(audio, { buffer });
  const muffled = source.connect(new BiquadFilterNode(audio, { frequency: cutoff }));
  envelope(muffled, start, length, volume);
  source.start(start);
}

function melody(start, notes, gap) {
  notes.forEach((note, i) => tone(start + i * gap, note, 0.45));
}

const SOUNDS = {
  deal: (at) => {
    for (let card = 0; card < 9; card++) noise(at + card * 0.06, 5000, 0.04, 0.2);
  },
  bid: (at) => tone(at, 587, 0.15),
  play: (at) => noise(at, 3200, 0.09, 0.55),
  pass: (at) => tone(at, 196, 0.14, 0.25),
  bomb: (at) => {
    noise(at, 420, 0.9, 1.4);
    tone(at, 55, 0.7, 0.6);
  },
  straight: (at) => melody(at, [523, 587, 659, 698, 784], 0.05),
  pair_run: (at) => melody(at, [523, 523, 659, 659, 784, 784], 0.07),
  plane: (at) => {
    noise(at, 900, 1, 0.4);
    glide(at, 330, 140, 1);
  },
  rocket: (at) => {
    glide(at, 200, 1600, 0.45);
    noise(at + 0.4, 360, 1.1, 1.6);
  },
  spring: (at) => melody(at, [1319, 1568, 1760, 1568, 2093], 0.11),
  counter_spring: (at) => melody(at, [392, 523, 392, 659, 784], 0.13),
  wild: (at) => melody(at, [659, 831, 988, 1319, 1661], 0.07),
  turn: (at) => melody(at, [784, 1047], 0.09),
  win: (at) => melody(at, [523, 587, 659, 784, 880, 1047], 0.1),
  loss: (at) => melody(at, [440, 392, 330, 262], 0.18),
};

/** Resolves once the browser allows sound, which may be only at the visitor's next touch. */
function wakeAudio() {
  audio ??= new AudioContext();
  return audio.resume().catch(() => {}); // a device without sound plays in silence
}

export async function sound(name, delay = 0) {
  if (!isOn()) return;
  const askedAt = performance.now();
  if (audio?.state !== "running") await wakeAudio();
  if (performance.now() - askedAt < TOO_LATE) SOUNDS[name](audio.currentTime + delay);
}

export function speak(words) {
  const voices = window.speechSynthesis?.getVoices() ?? [];
  const voice = voices.find(({ lang, localService }) => localService && MANDARIN.test(lang));
  if (!words || !voice || !isOn()) return;
  const utterance = new SpeechSynthesisUtterance(words);
  Object.assign(utterance, { voice, lang: voice.lang, rate: 1.15 });
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}

// iOS starts sound only from within a tap, and speaks only after one utterance within a tap.
function unlock() {
  if (!isOn()) return;
  wakeAudio();
  if (!hasSpoken) window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
  hasSpoken = true;
}

document.addEventListener("click", unlock, true);
window.speechSynthesis?.getVoices(); // browsers list their voices only once asked
