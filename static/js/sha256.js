// SHA-256 of ASCII text. Browsers offer their own only over HTTPS, which a home network lacks.
const primes = [];
for (let n = 2; primes.length < 64; n++) if (primes.every((prime) => n % prime)) primes.push(n);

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

function compress(state, message, offset) {
  const w = new Int32Array(64);
  let [a, b, c, d, e, f, g, h] = state;
  for (let i = 0; i < 64; i++) {
    const [x, y] = [w[i - 15], w[i - 2]];
    w[i] = i < 16
      ? message.getInt32(offset + 4 * i)
      : w[i - 16] + (rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3)) + w[i - 7] + (rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10));
    const first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + ROUND_CONSTANTS[i] + w[i];
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  return [a, b, c, d, e, f, g, h].map((word, i) => (word + state[i]) | 0);
}

export function sha256(text) {
  const message = padded(text);
  let state = INITIAL_STATE;
  for (let offset = 0; offset < message.byteLength; offset += 64) state = compress(state, message, offset);
  return state.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}
