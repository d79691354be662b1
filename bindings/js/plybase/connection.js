// A worker that is started when it is needed. A page cannot share memory with it unless its host sends
// special headers, so the one way to stop a search is to end the worker.

import { LoadError } from "./errors.js";
import { SHIPPED } from "./shipped.js";

/** @import { Reply, Request, Setup } from "./responder.js" */

/**
 * @typedef {{send(request: Request): void, stop(): void}} RunningWorker
 *
 * @typedef {object} Host What browsers and Node.js do differently.
 * @property {(url: URL) => Promise<Blob>} load
 * @property {(onReply: (reply: Reply) => void, onFailure: (cause: string) => void) => RunningWorker} startWorker
 */

const MODULE = new URL("./native.wasm", import.meta.url);
const NO_MEMORY = 6;
const INTERNAL = 8;

/** @type {Map<URL, Promise<any>>} for all databases */
const loaded = new Map();

/**
 * @template T
 * @param {Host} host
 * @param {URL} url
 * @param {(content: Blob) => T | Promise<T>} prepare
 * @returns {Promise<T>}
 */
function load(host, url, prepare) {
  const loading =
    loaded.get(url) ??
    host
      .load(url)
      .then(prepare)
      .catch((cause) => {
        loaded.delete(url);
        throw new LoadError(`${url.pathname.split("/").at(-1)} did not load: ${cause.message}`, {
          cause,
        });
      });
  loaded.set(url, loading);
  return loading;
}

/** @param {Blob} content */
const compile = async (content) => WebAssembly.compile(await content.arrayBuffer());

/** @param {Blob} content */
function checked(content) {
  if (content.size === 0) throw new Error("it is empty");
  return content;
}

export class Connection {
  #host;
  #file;
  /** @type {RunningWorker | undefined} */
  #worker;
  /** @type {(reply: Reply) => void} */
  #resolve = () => {};
  /** @type {(reason: unknown) => void} */
  #reject = () => {};

  /**
   * @param {Host} host
   * @param {Setup["file"]} file
   */
  constructor(host, file) {
    this.#host = host;
    this.#file = file;
  }

  /**
   * One at a time.
   * @param {Request} request
   * @param {AbortSignal} stop ends the worker, with all that it has learnt
   * @returns {Promise<Reply>}
   */
  async ask(request, stop) {
    const onAbort = () => this.end(stop.reason);
    stop.addEventListener("abort", onAbort);
    try {
      let reply = await this.#exchange(request, stop);
      while (reply.missing) {
        const url = /** @type {URL} */ (SHIPPED.get(reply.missing));
        const content = await this.#until(load(this.#host, url, checked));
        reply = await this.#exchange({ ...request, fetched: [[reply.missing, content]] }, stop);
      }
      // Its state is unknown after these.
      if (reply.status === NO_MEMORY || reply.status === INTERNAL) this.end();
      return reply;
    } finally {
      stop.removeEventListener("abort", onAbort);
    }
  }

  /** @param {unknown} [reason] for the call that is under way */
  end(reason) {
    this.#worker?.stop();
    this.#worker = undefined;
    this.#reject(reason);
  }

  /**
   * As the promise, unless end() comes first.
   * @template T
   * @param {Promise<T>} promise
   * @returns {Promise<T>}
   */
  #until(promise) {
    return new Promise((resolve, reject) => promise.then(resolve, (this.#reject = reject)));
  }

  /**
   * @param {Request} request
   * @param {AbortSignal} stop
   * @returns {Promise<Reply>}
   */
  async #exchange(request, stop) {
    const module = this.#worker ? undefined : await this.#until(load(this.#host, MODULE, compile));
    stop.throwIfAborted();
    /** @type {RunningWorker} */
    const worker = (this.#worker ??= this.#host.startWorker(
      (reply) => this.#worker === worker && this.#resolve(reply),
      (cause) => this.#worker === worker && this.end(new LoadError(`the worker failed: ${cause}`)),
    ));
    const setup = module && { module, shipped: [...SHIPPED.keys()], file: this.#file };
    const reply = this.#until(new Promise((resolve) => (this.#resolve = resolve)));
    worker.send({ ...request, setup });
    return reply;
  }
}
