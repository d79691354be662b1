import { loadSqlite } from "./libraries.js";
import { Tablebase } from "./tablebase.js";
import { unpack } from "./unpack.js";
import { isCompressed } from "./zstd-frames.js";

const SQLITE_MAGIC = "SQLite format 3\0";
const APPLICATION_ID = 0x504c5942;
const FORMAT = 1;
const DAMAGED = "It is cut short or damaged.";

/** Byte offsets in SQLite's file header. */
const HEADER = { pageSize: 16, pageCount: 28, userVersion: 60, applicationId: 68, end: 100 };

/**
 * Opens a plain or compressed Plybase file, or throws an error that tells the user why not.
 * @param {Uint8Array} file
 */
export async function openFile(file) {
  if (file.length === 0) throw new Error("It is empty.");
  const bytes = isCompressed(file) ? await unpack(file) : file;
  checkHeader(bytes);
  const { Database } = await loadSqlite();
  const database = new Database(bytes);
  try {
    if (database.exec("PRAGMA quick_check(1)")[0].values[0][0] !== "ok") throw new Error(DAMAGED);
    return new Tablebase(database);
  } catch (cause) {
    database.close();
    throw new Error(DAMAGED, { cause });
  }
}

/** @param {Uint8Array} bytes */
function checkHeader(bytes) {
  const magic = String.fromCharCode(...bytes.subarray(0, SQLITE_MAGIC.length));
  if (magic !== SQLITE_MAGIC) throw new Error("It is not a Plybase file.");
  if (bytes.length < HEADER.end) throw new Error(DAMAGED);
  const header = new DataView(bytes.buffer, bytes.byteOffset, HEADER.end);
  if (header.getUint32(HEADER.applicationId) !== APPLICATION_ID) {
    throw new Error("It is an SQLite database, but not a Plybase file.");
  }
  const format = header.getUint32(HEADER.userVersion);
  if (format !== FORMAT) {
    throw new Error(`It has format ${format}, and this explorer reads only format ${FORMAT}.`);
  }
  // SQLite would read the missing end of a last page as zeros.
  const sizeField = header.getUint16(HEADER.pageSize);
  const pageSize = sizeField === 1 ? 65536 : sizeField;
  if (bytes.length < pageSize * header.getUint32(HEADER.pageCount)) throw new Error(DAMAGED);
}
