// Finds the frames of a zstd file (RFC 8878), whose checksums fzstd would pass over.

const FRAME_MAGIC = 0xfd2fb528;
/** The last four bits are free. pzstd begins its files with such a frame. */
const SKIPPABLE_MAGIC = 0x184d2a50;
const REPEATED_BYTE_BLOCK = 1;

/** @param {Uint8Array} bytes */
const viewOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** @param {number} magic */
const isSkippable = (magic) => magic >>> 4 === SKIPPABLE_MAGIC >>> 4;

/** @param {Uint8Array} bytes */
export function isCompressed(bytes) {
  const magic = bytes.length < 4 ? 0 : viewOf(bytes).getUint32(0, true);
  return magic === FRAME_MAGIC || isSkippable(magic);
}

/**
 * Yields the frames that hold data, and throws where the file is cut or is not zstd.
 * @param {Uint8Array} bytes
 */
export function* framesOf(bytes) {
  const view = viewOf(bytes);
  let end = 0;
  while (end < bytes.length) {
    const start = end;
    const magic = view.getUint32(start, true);
    if (isSkippable(magic)) {
      end += 8 + view.getUint32(start + 4, true);
      continue;
    }
    if (magic !== FRAME_MAGIC) throw new Error("not a frame");
    const descriptor = view.getUint8(start + 4);
    end = endOfBlocks(view, start + headerSize(descriptor));
    const checksum = descriptor & 0x04 ? view.getUint32(end, true) : undefined;
    if (checksum !== undefined) end += 4;
    yield { frame: bytes.subarray(start, end), checksum };
  }
  if (end > bytes.length) throw new Error("the last frame is cut");
}

/** @param {number} descriptor */
function headerSize(descriptor) {
  const isOneSegment = descriptor & 0x20;
  const window = isOneSegment ? 0 : 1;
  const dictionary = [0, 1, 2, 4][descriptor & 0x03];
  const contentSize = [isOneSegment ? 1 : 0, 2, 4, 8][descriptor >> 6];
  return 5 + window + dictionary + contentSize;
}

/**
 * @param {DataView} view
 * @param {number} offset of a frame's first block
 */
function endOfBlocks(view, offset) {
  for (;;) {
    const header = view.getUint16(offset, true) | (view.getUint8(offset + 2) << 16);
    const [isLast, type, size] = [header & 1, (header >> 1) & 3, header >> 3];
    offset += 3 + (type === REPEATED_BYTE_BLOCK ? 1 : size);
    if (isLast) return offset;
  }
}
