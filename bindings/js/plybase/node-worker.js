import { parentPort } from "node:worker_threads";
import { respond } from "./responder.js";

parentPort?.on("message", async (request) => parentPort?.postMessage(await respond(request)));
