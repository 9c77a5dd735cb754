// Sounds are synthesised, and speech is the device's own, so there is nothing to download.
const isOn = () => document.querySelector('#settings [name="sound"]').checked;
let audio = null;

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
}

function noise(start, cutoff, length, volume) {
  const buffer = audio.createBuffer(1, audio.sampleRate * length, audio.sampleRate);
  buffer.getChannelData(0).forEach((_, i, samples) => (samples[i] = Math.random() * 2 - 1));
  const source = new AudioBufferSourceNode(audio, { buffer });
  envelope(source.connect(new BiquadFilterNode(audio, { frequency: cutoff })), start, length, volume);
  source.start(start);
}

const melody = (notes, gap) => (at) => notes.forEach((note, i) => tone(at + i * gap, note, 0.45));

const SOUNDS = {
  deal: (at) => Array.from({ length: 9 }, (_, i) => noise(at + i * 0.06, 5000, 0.04, 0.2)),
  bid: (at) => tone(at, 587, 0.15),
  play: (at) => noise(at, 3200, 0.09, 0.55),
  pass: (at) => tone(at, 196, 0.14, 0.25),
  bomb: (at) => [noise(at, 420, 0.9, 1.4), tone(at, 55, 0.7, 0.6)],
  turn: melody([784, 1047], 0.09),
  win: melody([523, 587, 659, 784, 880, 1047], 0.1),
  loss: melody([440, 392, 330, 262], 0.18),
};

export function sound(name, delay = 0) {
  // Browsers allow sound only once the visitor has touched the site.
  if (!isOn() || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  audio.resume();
  SOUNDS[name](audio.currentTime + delay);
}

export function speak(words) {
  const voices = window.speechSynthesis?.getVoices() ?? [];
  const voice = voices.find(({ lang, localService }) => localService && /^(zh|cmn)(?![-_]HK)/i.test(lang));
  if (!words || !voice || !isOn()) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { voice, lang: voice.lang, rate: 1.15 }));
}

// Safari starts sound only from within a gesture, and every browser lists its voices lazily.
document.addEventListener("pointerup", () => isOn() && (audio ??= new AudioContext()).resume());
window.speechSynthesis?.getVoices();
