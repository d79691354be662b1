// The package in Node.js.

import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import { openOn } from "./database.js";

export * from "./errors.js";

/** @type {import("./connection.js").Host} */
const node = {
  load: async (url) => new Blob([await readFile(url)]),

  startWorker(onReply, onFailure) {
    // Some of the program's own flags, such as --input-type, would keep it from starting.
    const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
    worker.on("error", (error) => onFailure(error.message));
    worker.on("message", (reply) => {
      // An idle worker must not keep the program from ending.
      worker.unref();
      onReply(reply);
    });
    return {
      send(request) {
        worker.ref();
        worker.postMessage(request);
      },
      stop: () => void worker.terminate(),
    };
  },
};

/** @type {typeof import("./index.js").open} */
export const open = (file, options) => openOn(node, file, options);
