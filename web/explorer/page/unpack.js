import { loadXxhash, loadZstd } from "./libraries.js";
import { framesOf } from "./zstd-frames.js";

/** The hasher copies its input into memory that it never gives back. */
const HASH_STEP = 1 << 20;

/**
 * Unpacks a zstd file, and checks the checksum of each frame.
 * @param {Uint8Array} bytes
 */
export async function unpack(bytes) {
  const [{ decompress }, xxhash] = await Promise.all([loadZstd(), loadXxhash()]);
  try {
    const parts = [...framesOf(bytes)].map(({ frame, checksum }) => {
      const part = decompress(frame);
      if (checksum !== undefined && checksum !== checksumOf(part, xxhash)) {
        throw new Error("wrong checksum");
      }
      return part;
    });
    return parts.length === 1 ? parts[0] : join(parts);
  } catch (cause) {
    throw new Error("It is cut short or damaged, or too large to unpack.", { cause });
  }
}

/**
 * @param {Uint8Array} bytes
 * @param {import("xxhash-wasm").XXHashAPI} xxhash
 */
function checksumOf(bytes, xxhash) {
  const hash = xxhash.create64();
  for (let start = 0; start < bytes.length; start += HASH_STEP) {
    hash.update(bytes.subarray(start, start + HASH_STEP));
  }
  return Number(BigInt.asUintN(32, hash.digest()));
}

/** @param {Uint8Array[]} parts */
function join(parts) {
  const whole = new Uint8Array(parts.reduce((total, part) => total + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}
