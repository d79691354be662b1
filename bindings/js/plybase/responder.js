// The worker's side: it holds the C++ library, and one database in it.

import start from "./native.js";

/**
 * @typedef {object} Setup
 * @property {WebAssembly.Module} module
 * @property {string[]} shipped the files that can be fetched
 * @property {{name: string, content: Blob}} [file]
 *
 * @typedef {object} Request
 * @property {string} command
 * @property {string} options as JSON
 * @property {Setup} [setup] with a worker's first request
 * @property {[string, Blob][]} [fetched] shipped files that the worker has not had yet
 *
 * @typedef {object} Reply
 * @property {number} status as in plybase.h
 * @property {string} text JSON, or else the cause of the failure
 * @property {string} [missing] a shipped file that it needs
 */

const INTERNAL = 8;

/** @type {import("./native.js").Native} */
let native;
let db = 0;
/** @type {string | undefined} */
let missing;

/**
 * @param {Request} request
 * @returns {Promise<Reply>}
 */
export async function respond({ command, options, setup, fetched = [] }) {
  try {
    if (setup) await setUp(setup);
    for (const [name, content] of fetched) await write(`/shipped/${name}`, content);
    missing = undefined;
    return { ...ask(command, options), missing };
  } catch (error) {
    return { status: INTERNAL, text: String(error) };
  }
}

/** @param {Setup} setup */
async function setUp({ module, shipped, file }) {
  native = await new Promise((resolve, reject) => {
    start({
      /** @type {(imports: WebAssembly.Imports, use: (made: WebAssembly.Instance) => void) => void} */
      instantiateWasm: (imports, use) =>
        void WebAssembly.instantiate(module, imports).then(use, reject),
      onMissingFile: (/** @type {string} */ name) => (missing = name),
    }).then(resolve, reject);
  });
  for (const folder of ["/shipped", "/own"]) native.FS.mkdir(folder);
  native.FS.chdir("/own");
  for (const name of shipped) native.FS.writeFile(`/shipped/${name}`, new Uint8Array());
  if (file) await write(file.name, file.content);
  db = withTexts(file ? [file.name, ""] : ["", "/shipped"], native._plybase_js_open);
}

/**
 * @param {string} path
 * @param {Blob} content
 */
async function write(path, content) {
  native.FS.writeFile(path, new Uint8Array(await content.arrayBuffer()), { canOwn: true });
}

/**
 * @param {string[]} texts
 * @param {(...places: number[]) => number} call
 */
function withTexts(texts, call) {
  const places = texts.map((text) => native.stringToNewUTF8(text));
  const result = call(...places);
  for (const place of places) native._free(place);
  return result;
}

/**
 * @param {string} command
 * @param {string} options
 */
function ask(command, options) {
  const result = native._malloc(4);
  const status = withTexts([command, options], (...places) =>
    native._plybase_js_ask(db, ...places, result),
  );
  const place = status ? native._plybase_message() : native.getValue(result, "*");
  const text = native.UTF8ToString(place);
  if (!status) native._free(place);
  native._free(result);
  return { status, text };
}
