import { respond } from "./responder.js";

self.onmessage = async ({ data }) => self.postMessage(await respond(data));
