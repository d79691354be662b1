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
const READING = ["dialect", "count_from"];
const EFFORT = ["values", "time", "playouts", "seed"];
const OPTIONS = new Map([
  ["games", []],
  ["read", READING],
  ["lookup", [...READING, "no_moves", ...EFFORT]],
  ["choose", [...READING, "player", ...EFFORT]],
]);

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
      db.games = Object.freeze(await db.#call("games", { signal }));
      return db;
    } catch (error) {
      db.close();
      throw error;
    }
  }

  /** @param {Api.LookupOptions} options */
  lookup(options = {}) {
    return this.#call("lookup", options);
  }

  /** @param {Api.ChooseOptions} options */
  choose(options = {}) {
    return this.#call("choose", options);
  }

  /** @param {Api.Question} options */
  read(options = {}) {
    return this.#call("read", options);
  }

  close() {
    this.#isClosed = true;
    this.#connection.end(new InputError("the database is closed"));
  }

  /**
   * @param {string} task
   * @param {Api.Question} question
   * @returns {Promise<any>}
   */
  async #call(task, question) {
    const request = requestFor(task, question, this.#memory);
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
 * @param {string} task
 * @param {Api.Question & Api.Effort} question
 * @param {string} memory
 * @returns {import("./responder.js").Request}
 */
function requestFor(task, question, memory) {
  if (typeof question !== "object" || question === null || Array.isArray(question)) {
    throw new InputError(`${task} takes an object, such as { game: "connect4", moves: "4453" }`);
  }
  const { game, board, to_move, moves, ...rest } = question;
  // Among numbers, nobody can tell a column from 1 from an action from 0.
  const list = ArrayBuffer.isView(moves) ? Object.values(moves) : moves;
  const isCounted = rest.dialect || rest.count_from !== undefined;
  if (Array.isArray(list) && !isCounted && list.some((move) => typeof move !== "string")) {
    throw new InputError(
      'a list of moves needs their names, such as ["d6", "d5"], or count_from or a dialect',
    );
  }
  if (typeof board === "number" || typeof board === "bigint")
    throw new InputError("the board must be text; a number loses its leading zeros");
  if (board === "") throw new InputError("the position is empty");
  if (task === "choose") rest.seed ??= Math.floor(Math.random() * 2 ** 31);
  const known = OPTIONS.get(task) ?? [];
  /** @type {[string, string][]} */
  const options = [["memory", memory]];
  for (const [name, value] of Object.entries(rest)) {
    if (name === "signal" || value === undefined) continue;
    if (!known.includes(name)) {
      const names = ["game", "board", "to_move", "moves", ...known].join(", ");
      throw new InputError(`${task} has no option '${name}'; its options are ${names} and signal`);
    }
    options.push([name, textOf(value)]);
  }
  const transcript = Array.isArray(list) ? `[${list.join(", ")}]` : list;
  return { texts: [task, game, board, to_move, transcript].map(textOf), options };
}

/**
 * The library reads arrays and objects as JSON.
 * @param {unknown} value
 */
function textOf(value) {
  if (value === undefined || value === null) return "";
  if (typeof value === "boolean") return value ? "1" : "0";
  if (typeof value === "object") {
    return JSON.stringify(value, (_, part) => {
      if (typeof part === "bigint") return Number(part);
      return ArrayBuffer.isView(part) ? Object.values(part) : part;
    });
  }
  if (String(value).includes("\0")) throw new InputError("the text has a NUL in it");
  return String(value);
}
