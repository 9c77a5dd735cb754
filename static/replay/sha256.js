// SHA-256 of ASCII text. Browsers offer their own only over HTTPS, which a home network lacks.
const primes = [];
for (let n = 2; primes.length < 64; n++) {
  if (primes.every((prime) => n % prime)) primes.push(n);
}

const fractionBits = (x) => ((x % 1) * 2 ** 32) | 0;
const ROUND_CONSTANTS = primes.map((prime) => fractionBits(Math.cbrt(prime)));
const INITIAL_STATE = primes.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
const rotate = (x, bits) => (x >>> bits) | (x << (32 - bits));

function padded(text) {
  const bytes = new Uint8Array(Math.ceil((text.length + 9) / 64) * 64);
  bytes.set(new TextEncoder().encode(text));
  bytes[text.length] = 0x80;
  const message = new DataView(bytes.buffer);
  message.setUint32(bytes.length - 4, text.length * 8);
  return message;
}

/** Stretches the block at `offset` to one word for each round. */
function schedule(message, offset) {
  const words = new Int32Array(64);
  for (let i = 0; i < 16; i++) words[i] = message.getInt32(offset + 4 * i);
  for (let i = 16; i < 64; i++) {
    const early = words[i - 15];
    const late = words[i - 2];
    const sigma0 = rotate(early, 7) ^ rotate(early, 18) ^ (early >>> 3);
    const sigma1 = rotate(late, 17) ^ rotate(late, 19) ^ (late >>> 10);
    words[i] = words[i - 16] + sigma0 + words[i - 7] + sigma1;
  }
  return words;
}

function compress(state, words) {
  let [a, b, c, d, e, f, g, h] = state;
  for (let i = 0; i < 64; i++) {
    const sum0 = rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22);
    const sum1 = rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25);
    const choice = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const mixed = h + sum1 + choice + ROUND_CONSTANTS[i] + words[i];
    [a, b, c, d, e, f, g, h] = [(mixed + sum0 + majority) | 0, a, b, c, (d + mixed) | 0, e, f, g];
  }
  return [a, b, c, d, e, f, g, h].map((word, i) => (word + state[i]) | 0);
}

export function sha256(text) {
  const message = padded(text);
  let state = INITIAL_STATE;
  for (let offset = 0; offset < message.byteLength; offset += 64) {
    state = compress(state, schedule(message, offset));
  }
  return state.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}
