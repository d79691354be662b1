// Gathers the site into one folder, for a static host.

import { cpSync } from "node:fs";
import { join, resolve } from "node:path";
import { siteFiles } from "./site-files.js";

const folder = resolve(process.argv[2] ?? "site");
for (const [name, path] of siteFiles()) cpSync(path, join(folder, name), { dereference: true });
console.log(`Wrote the site to ${folder}`);
