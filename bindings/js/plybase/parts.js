// The package's own files, which are loaded when they are first needed.

import { LoadError } from "./errors.js";

/** @import { Host } from "./connection.js" */
/** @import { Part } from "./shipped.js" */

/** @type {Part} */
const MODULE = { path: "native.wasm", locate: () => new URL("./native.wasm", import.meta.url) };

/** @type {Map<string, Promise<any>>} by address, for all databases */
const loaded = new Map();
/** @type {Set<string>} A cache may still hold what went wrong at these. */
const failed = new Set();

export class Parts {
  #host;
  #base;

  /**
   * @param {Host} host
   * @param {URL} [base] the package's folder, if it is not where this code is
   */
  constructor(host, base) {
    this.#host = host;
    this.#base = base;
  }

  async module() {
    try {
      return await this.#load(MODULE, async (content) =>
        WebAssembly.compile(await content.arrayBuffer()),
      );
    } catch (error) {
      if (error instanceof LoadError && !this.#base)
        error.message += "; after bundling, open's option base says where the package's files are";
      throw error;
    }
  }

  /** @param {Part} part */
  file(part) {
    return this.#load(part, (content) => {
      if (content.size === part.bytes) return content;
      throw new Error(`it has ${content.size} bytes and not ${part.bytes}`);
    });
  }

  /** @param {Part[]} parts */
  forget(parts) {
    for (const { href } of parts.map((part) => this.#urlOf(part))) {
      if (loaded.delete(href)) failed.add(href);
    }
  }

  /** @param {Part} part */
  #urlOf(part) {
    return this.#base ? new URL(part.path, this.#base) : part.locate();
  }

  /**
   * @template T
   * @param {Part} part
   * @param {(content: Blob) => T | Promise<T>} prepare
   * @returns {Promise<T>}
   */
  async #load(part, prepare) {
    let address = "";
    try {
      const url = this.#urlOf(part);
      address = url.href;
      if (!loaded.has(address))
        loaded.set(address, this.#host.load(url, failed.has(address)).then(prepare));
      return await loaded.get(address);
    } catch (cause) {
      loaded.delete(address);
      failed.add(address);
      const reason = cause instanceof Error ? cause.message : cause;
      throw new LoadError(`${part.path.split("/").at(-1)} did not load: ${reason}`, { cause });
    }
  }
}
