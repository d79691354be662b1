// The package in Node.js.

import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { openOn } from "./database.js";

export * from "./errors.js";

/** @type {import("./connection.js").Host} */
const node = {
  resolve: (place) => (place.startsWith("file:") ? new URL(place) : pathToFileURL(place)),

  load: async (url) => new Blob([await readFile(url)]),

  startWorker(base, onReply, onFailure) {
    const script = new URL("./node-worker.js", base ?? import.meta.url);
    // Some of the program's own flags, such as --input-type, would keep it from starting.
    const worker = new Worker(script, { execArgv: [] });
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
