// Only reading a file needs these, and `plybase serve` does not have them, so they load on demand.

import { element } from "./dom.js";
import { messageOf } from "./source.js";

const PATIENCE_MS = 60_000;

/** Not the fault of the file. Browsers remember a failed import, so the remedy is a reload. */
export class LibraryError extends Error {}

/** @type {ReturnType<typeof initSqlJs> | undefined} */
let sqlite;

export function loadSqlite() {
  sqlite ??= load("lib/sql-wasm.js", addScript).then(() => load("lib/sql-wasm.wasm", startSqlite));
  return sqlite;
}

/** @returns {Promise<typeof import("fzstd")>} */
export function loadZstd() {
  return load("lib/fzstd.js", (url) => import(`./${url}`));
}

/** @returns {Promise<import("xxhash-wasm").XXHashAPI>} */
export function loadXxhash() {
  return load("lib/xxhash.js", async (url) => (await import(`./${url}`)).default());
}

/** @param {string} url */
export async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return response.arrayBuffer();
}

/**
 * @template T
 * @param {string} url
 * @param {(url: string) => Promise<T>} start
 * @returns {Promise<T>}
 */
function load(url, start) {
  return new Promise((resolve, reject) => {
    /** @param {unknown} cause */
    const fail = (cause) =>
      reject(new LibraryError(`The library ${url} did not load. ${messageOf(cause)}`, { cause }));
    setTimeout(fail, PATIENCE_MS, "The server took too long.");
    start(url).then(resolve, fail);
  });
}

/** @param {string} url */
async function startSqlite(url) {
  const wasmBinary = await download(url);
  if (!WebAssembly.validate(wasmBinary)) throw new Error("It is not WebAssembly.");
  return initSqlJs({ wasmBinary });
}

/** @param {string} src */
function addScript(src) {
  return new Promise((resolve, reject) => {
    const script = element("script", { src });
    script.onload = () =>
      "initSqlJs" in window ? resolve(undefined) : reject(new Error("It is not sql.js."));
    script.onerror = () => reject(new Error("The server did not send it."));
    document.head.append(script);
  });
}
