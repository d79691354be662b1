import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const DATABASE = "plybase.sqlite.zst";

/** @param {string} path relative to the explorer's folder */
const locate = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** The JavaScript package, unpacked. It is built if it is not there. */
function packageFolder() {
  const folder = process.env.PLYBASE_PACKAGE ?? locate("../../build-npm/package");
  if (!process.env.PLYBASE_PACKAGE && !existsSync(join(folder, "native.wasm"))) {
    console.error("Building the JavaScript package first, which takes some minutes.");
    execFileSync(locate("../../scripts/build-npm"), { stdio: ["inherit", 2, 2] });
  }
  return folder;
}

/**
 * Everything that the site consists of.
 * @returns {Map<string, string>} where each file lies on disk, by its path in the site
 */
export function siteFiles() {
  const files = new Map([[DATABASE, locate(`../../data/${DATABASE}`)]]);
  for (const name of readdirSync(locate("page"))) {
    if (/^[\w-]+\.(html|css|js|svg)$/.test(name)) files.set(name, locate(`page/${name}`));
  }
  files.set("host.js", locate("tools/static-host.js"));
  const folder = packageFolder();
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    const path = join(folder, name);
    if (statSync(path).isFile()) files.set(`plybase/${name.replaceAll("\\", "/")}`, path);
  }
  const missing = [...files.values()].find((path) => !existsSync(path));
  if (missing) throw new Error(`${missing} is missing`);
  return files;
}
