/** SHA-256 of ASCII text (FIPS 180-4). `crypto.subtle` is missing on plain HTTP, which is how phones reach a party. */

const PRIMES = Array.from({ length: 310 }, (_, index) => index + 2).filter(
  (n, _, all) => !all.some((d) => d < n && n % d === 0),
);

/** The first 32 bits of the fraction of a root, in integers so that no engine's rounding matters. @param {number} n @param {bigint} degree */
function rootBits(n, degree) {
  let root = 0n;
  for (let bit = 1n << 40n; bit; bit >>= 1n) if ((root + bit) ** degree <= BigInt(n) << (32n * degree)) root += bit;
  return Number(root & 0xffffffffn);
}

const START = PRIMES.slice(0, 8).map((prime) => rootBits(prime, 2n));
const ROUND_CONSTANTS = PRIMES.map((prime) => rootBits(prime, 3n));

/** @param {number} word @param {number} by */
const rotate = (word, by) => (word >>> by) | (word << (32 - by));

/** @param {string} text */
export function sha256(text) {
  const bytes = new Uint8Array(Math.ceil((text.length + 9) / 64) * 64);
  new TextEncoder().encodeInto(text, bytes);
  bytes[text.length] = 0x80;
  const message = new DataView(bytes.buffer);
  message.setUint32(bytes.length - 4, text.length * 8);
  const hash = Uint32Array.from(START);
  const words = new Uint32Array(64);
  for (let block = 0; block < bytes.length; block += 64) {
    let [a, b, c, d, e, f, g, h] = hash;
    for (let t = 0; t < 64; t++) {
      if (t < 16) {
        words[t] = message.getUint32(block + 4 * t);
      } else {
        const [x, y] = [words[t - 15], words[t - 2]];
        const mixed = (rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3)) + (rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10));
        words[t] = words[t - 16] + words[t - 7] + mixed;
      }
      const first =
        h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + ROUND_CONSTANTS[t] + words[t];
      const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
    }
    for (const [index, word] of [a, b, c, d, e, f, g, h].entries()) hash[index] += word;
  }
  return Array.from(hash, (word) => word.toString(16).padStart(8, "0")).join("");
}
