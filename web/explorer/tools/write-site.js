// Gathers the site into one folder, for a static host.

import { cpSync, existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { DATABASE, siteFiles } from "./site-files.js";

const USAGE = `Usage: npm run site -- [FOLDER]

Writes the explorer, the JavaScript package and the shipped games into FOLDER (default: site).
A ${DATABASE} that is already there is kept.`;

/** @param {string} folder */
function writeSite(folder) {
  for (const [name, path] of siteFiles()) {
    const target = join(folder, name);
    if (name !== DATABASE || !existsSync(target)) {
      cpSync(path, target, { dereference: true });
    } else if (!readFileSync(target).equals(readFileSync(path))) {
      console.log(`Kept ${target}, which is not the shipped file. Delete it to get that one.`);
    }
  }
  console.log(`Wrote the site to ${folder}`);
}

try {
  const { values, positionals } = parseArgs({
    options: { help: { type: "boolean", short: "h" } },
    allowPositionals: true,
  });
  if (values.help) console.log(USAGE);
  else if (positionals.length > 1) throw new Error("give one folder at most");
  else writeSite(resolve(positionals[0] ?? "site"));
} catch (error) {
  console.error(`Cannot write the site: ${/** @type {Error} */ (error).message}`);
  process.exitCode = 1;
}
