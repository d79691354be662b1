import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { siteFiles } from "./site-files.js";

const CONTENT_TYPES = new Map([
  [".html", "text/html; charset=utf-8"],
  [".css", "text/css; charset=utf-8"],
  [".js", "text/javascript; charset=utf-8"],
  [".txt", "text/plain; charset=utf-8"],
  [".svg", "image/svg+xml"],
  [".wasm", "application/wasm"],
]);

/**
 * Serves the site to this computer only. A request selects from a fixed list and never becomes
 * a path on disk.
 * @param {number} port 0 takes any free one
 * @param {Map<string, string>} files
 */
export async function serve(port, files = siteFiles()) {
  const server = createServer(async (request, response) => {
    const name = (request.url ?? "/")
      .split("?")[0]
      .slice(1)
      .replace(/(?<=^|\/)$/, "index.html");
    const path = files.get(name);
    const body = path && (await readFile(path).catch(() => undefined));
    if (!body) {
      response.writeHead(404, { "Content-Type": "text/plain" }).end("Not found\n");
      return;
    }
    const type = CONTENT_TYPES.get(extname(name)) ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type, "Cache-Control": "no-cache" }).end(body);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { server, url: `http://127.0.0.1:${address.port}/` };
}
