// The tarball, installed outside the checkout as a user's project would have it.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const inRepository = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

/** Returns the project's folder, which lasts as long as the process. */
export function install() {
  const project = mkdtempSync(join(tmpdir(), "plybase-project-"));
  process.on("exit", () => rmSync(project, { recursive: true }));
  const tarball = readdirSync(inRepository("dist")).find((name) => name.endsWith(".tgz"));
  writeFileSync(join(project, "package.json"), '{"type": "module"}');
  const words = ["install", "--offline", "--no-audit", "--silent", inRepository(`dist/${tarball}`)];
  execFileSync("npm", words, { cwd: project });
  return project;
}

export function importFrom(project) {
  writeFileSync(join(project, "package.js"), 'export * from "plybase";');
  return import(pathToFileURL(join(project, "package.js")));
}
