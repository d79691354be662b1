import { existsSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const DATABASE = "plybase.sqlite.zst";

/** @param {string} path relative to the explorer's folder */
const locate = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/**
 * Everything that the site consists of.
 * @returns {Map<string, string>} where each file lies on disk, by its path in the site
 */
export function siteFiles() {
  const files = new Map([
    [DATABASE, locate(`../../data/${DATABASE}`)],
    ["lib/sql-wasm.js", locate("node_modules/sql.js/dist/sql-wasm.js")],
    ["lib/sql-wasm.wasm", locate("node_modules/sql.js/dist/sql-wasm.wasm")],
    ["lib/sql-license.txt", locate("node_modules/sql.js/LICENSE")],
    ["lib/fzstd.js", locate("node_modules/fzstd/esm/index.mjs")],
    ["lib/fzstd-license.txt", locate("node_modules/fzstd/LICENSE")],
    ["lib/xxhash.js", locate("node_modules/xxhash-wasm/esm/xxhash-wasm.js")],
    ["lib/xxhash-license.txt", locate("node_modules/xxhash-wasm/LICENSE.md")],
  ]);
  for (const name of readdirSync(locate("page"))) {
    if (/^[\w-]+\.(html|css|js|svg)$/.test(name)) files.set(name, locate(`page/${name}`));
  }
  const missing = [...files.values()].find((path) => !existsSync(path));
  if (missing) throw new Error(`${missing} is missing`);
  return files;
}
