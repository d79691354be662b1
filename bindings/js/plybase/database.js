// The calls of index.d.ts, taken one at a time to a worker.

import { Connection } from "./connection.js";
import { DamagedFileError, FileError, InputError, LimitError, PlybaseError } from "./errors.js";

/** @import * as Api from "./index.js" */

/** A table of 128 MB beside the one that it grows from, which a phone can spare. */
const USUAL_MEMORY = "192M";
/** Most calls end in this time, and then an abort need not cost the worker its tables. */
const GRACE_MS = 100;

/** By the statuses of plybase.h. */
const ERRORS = [
  undefined,
  InputError,
  LimitError,
  FileError,
  DamagedFileError,
  FileError,
  LimitError,
];

/**
 * @param {import("./connection.js").Host} host
 * @param {Parameters<typeof Api.open>[0]} file
 * @param {Api.OpenOptions} [options]
 */
export async function openOn(host, file, { memory = USUAL_MEMORY, name, base, signal } = {}) {
  const hasFile = file !== undefined && file !== null;
  const copy = hasFile ? await copyOf(file, name) : undefined;
  const connection = new Connection(host, copy, folderAt(host, base));
  return Database.open(connection, String(memory), signal);
}

/**
 * @param {import("./connection.js").Host} host
 * @param {string | URL} [base]
 */
function folderAt(host, base) {
  if (base === undefined) return undefined;
  try {
    return host.resolve(String(base).replace(/\/?$/, "/"));
  } catch (cause) {
    throw new InputError(`base: '${base}' is not the address of a folder`, { cause });
  }
}

/**
 * A copy, since the worker may have to be started again when the original has changed.
 * @param {any} file
 * @param {string} name
 */
async function copyOf(file, name = file.name ?? "the database") {
  const bytes = typeof file.arrayBuffer === "function" ? await file.arrayBuffer() : file;
  if (!ArrayBuffer.isView(bytes) && !/ArrayBuffer\]$/.test(String(bytes))) {
    throw new InputError(
      "open takes the bytes of a file, such as a Uint8Array or a Blob, and not its name",
    );
  }
  // The worker keeps it under that name.
  return { name: name.replace(/[/\0]|^\.*$/g, "_").slice(0, 60), content: new Blob([bytes]) };
}

/** @implements {Api.Database} */
class Database {
  /** @type {readonly string[]} */
  games = [];
  #connection;
  #memory;
  #isClosed = false;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {Connection} connection
   * @param {string} memory
   */
  constructor(connection, memory) {
    this.#connection = connection;
    this.#memory = memory;
  }

  /**
   * @param {Connection} connection
   * @param {string} memory
   * @param {AbortSignal} [signal]
   * @returns {Promise<Api.Database>}
   */
  static async open(connection, memory, signal) {
    const db = new Database(connection, memory);
    try {
      db.games = Object.freeze(await db.#call("info", { signal }));
      return db;
    } catch (error) {
      db.close();
      throw error;
    }
  }

  /** @param {Api.LookupOptions} options */
  lookup(options = {}) {
    return this.#call("show", options);
  }

  /** @param {Api.ChooseOptions} options */
  choose(options = {}) {
    return this.#call("choose", options);
  }

  /** @param {Api.Question} options */
  read(options = {}) {
    return this.#call("read", options);
  }

  async families() {
    return (await this.#call("games", {})).families;
  }

  /** @param {Api.ReviewOptions} options */
  review(options = {}) {
    return this.#call("review", options);
  }

  /** @param {Api.MatchOptions} options */
  match(options) {
    return this.#call("match", options);
  }

  /** @param {Api.SearchOptions} options */
  search(options = {}) {
    return this.#call("search", options);
  }

  /** @param {Api.TreeOptions} options */
  tree(options = {}) {
    return this.#call("tree", options);
  }

  close() {
    this.#isClosed = true;
    this.#connection.end(new InputError("the database is closed"));
  }

  /**
   * @param {string} command
   * @param {Api.Position} question
   * @returns {Promise<any>}
   */
  async #call(command, question) {
    const request = requestFor(command, question, this.#memory);
    const { signal } = question;
    signal?.throwIfAborted();
    const stop = new AbortController();
    const done = this.#queue.then(() => {
      if (this.#isClosed) throw new InputError("the database is closed");
      signal?.throwIfAborted();
      return this.#connection.ask(request, stop.signal);
    });
    this.#queue = done.catch(() => {});

    /** @type {import("./responder.js").Reply} */
    const { status, text } = await new Promise((resolve, reject) => {
      /** @type {ReturnType<typeof setTimeout> | undefined} */
      let timer;
      const onAbort = () => {
        reject(signal?.reason);
        timer = setTimeout(() => stop.abort(), GRACE_MS);
      };
      signal?.addEventListener("abort", onAbort);
      done.then(resolve, reject).finally(() => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", onAbort);
      });
    });
    if (status === 0) return JSON.parse(text);
    throw new (ERRORS[status] ?? PlybaseError)(text);
  }
}

/**
 * @param {string} command
 * @param {Api.Position & Api.Effort} question
 * @param {string} memory
 * @returns {import("./responder.js").Request}
 */
function requestFor(command, question, memory) {
  if (typeof question !== "object" || question === null || Array.isArray(question)) {
    throw new InputError('a call takes an object, such as { game: "connect4", moves: "4453" }');
  }
  const { board, moves, dialect, count_from } = question;
  // Among numbers, nobody can tell a column from 1 from an action from 0.
  const list = ArrayBuffer.isView(moves) ? Object.values(moves) : moves;
  const isCounted = dialect || count_from !== undefined;
  if (Array.isArray(list) && !isCounted && list.some((move) => typeof move !== "string")) {
    throw new InputError(
      'a list of moves needs their names, such as ["d6", "d5"], or count_from or a dialect',
    );
  }
  if (typeof board === "number" || typeof board === "bigint")
    throw new InputError("the board must be text; a number loses its leading zeros");
  const written = (/** @type {unknown} */ move) =>
    typeof move === "string" ? JSON.stringify(move) : move;
  const transcript = Array.isArray(list) ? `[${list.map(written).join(", ")}]` : list;
  const options = { memory, ...question, moves: transcript, signal: undefined };
  if (command === "choose") options.seed ??= Math.floor(Math.random() * 2 ** 31);
  return { command, options: JSON.stringify(options, plainValue) };
}

/**
 * JSON has no BigInt or typed array, and would make null of NaN.
 * @param {string} _key
 * @param {unknown} value
 */
function plainValue(_key, value) {
  if (typeof value === "bigint") return Number(value);
  if (typeof value === "number" && !Number.isFinite(value)) return String(value);
  return ArrayBuffer.isView(value) ? Object.values(value) : value;
}
