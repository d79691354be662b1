// A worker that is started when it is needed. A page cannot share memory with it unless its host sends
// special headers, so the one way to stop a search is to end the worker.

import { LoadError } from "./errors.js";
import { Parts } from "./parts.js";
import { SHIPPED } from "./shipped.js";

/** @import { Reply, Request, Setup } from "./responder.js" */
/** @import { Part } from "./shipped.js" */

/**
 * @typedef {{send(request: Request): void, stop(): void}} RunningWorker
 *
 * @typedef {object} Host What browsers and Node.js do differently.
 * @property {(place: string) => URL} resolve
 * @property {(url: URL, afresh: boolean) => Promise<Blob>} load
 * @property {(base: URL | undefined, onReply: (reply: Reply) => void, onFailure: (cause: string) => void) => RunningWorker} startWorker
 */

const DAMAGED = 4;
const NO_MEMORY = 6;
const INTERNAL = 8;

export class Connection {
  #host;
  #file;
  #base;
  #parts;
  /** @type {RunningWorker | undefined} */
  #worker;
  /** @type {(reply: Reply) => void} */
  #resolve = () => {};
  /** @type {(reason: unknown) => void} */
  #reject = () => {};

  /**
   * @param {Host} host
   * @param {Setup["file"]} file
   * @param {URL} [base] the package's folder, if it is not where this code is
   */
  constructor(host, file, base) {
    this.#host = host;
    this.#file = file;
    this.#base = base;
    this.#parts = new Parts(host, base);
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
        const part = /** @type {Part} */ (SHIPPED.get(reply.missing));
        const content = await this.#until(this.#parts.file(part));
        reply = await this.#exchange({ ...request, fetched: [[reply.missing, content]] }, stop);
      }
      if (reply.status === DAMAGED && !this.#file) {
        // The next call fetches the books again.
        this.#parts.forget([...SHIPPED.values()]);
        this.end();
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
    const module = this.#worker ? undefined : await this.#until(this.#parts.module());
    stop.throwIfAborted();
    const worker = (this.#worker ??= this.#startWorker());
    const setup = module && { module, shipped: [...SHIPPED.keys()], file: this.#file };
    const reply = this.#until(new Promise((resolve) => (this.#resolve = resolve)));
    worker.send({ ...request, setup });
    return reply;
  }

  #startWorker() {
    /** @param {unknown} cause */
    const failure = (cause) => new LoadError(`the worker failed: ${cause}`, { cause });
    try {
      /** @type {RunningWorker} */
      const worker = this.#host.startWorker(
        this.#base,
        (reply) => this.#worker === worker && this.#resolve(reply),
        (cause) => this.#worker === worker && this.end(failure(cause)),
      );
      return worker;
    } catch (cause) {
      // A browser refuses at once if the script is on another site than the page.
      throw failure(cause);
    }
  }
}
