// The package in a browser.

import { openOn } from "./database.js";

export * from "./errors.js";

/** @type {import("./connection.js").Host} */
const browser = {
  resolve: (place) => new URL(place, globalThis.document?.baseURI ?? location.href),

  async load(url, afresh) {
    const response = await fetch(url, { cache: afresh ? "reload" : "default" });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return response.blob();
  },

  startWorker(base, onReply, onFailure) {
    // Bundlers find the worker by the very text of the second form.
    const worker = base
      ? new Worker(new URL("worker.js", base), { type: "module" })
      : new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => onReply(data);
    worker.onerror = (event) => {
      event.preventDefault();
      onFailure(event.message || "its script did not load");
    };
    return { send: (request) => worker.postMessage(request), stop: () => worker.terminate() };
  },
};

/** @type {typeof import("./index.js").open} */
export const open = (file, options) => openOn(browser, file, options);
