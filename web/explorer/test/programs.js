// The programs that the tests run: browsers, and Plybase itself.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { scratch } from "./scratch.js";

export const CHROMIUM_NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** The program that an environment variable names, or else the first of the usual names. */
export function findProgram(variable, ...usualNames) {
  const names = process.env[variable] ? [process.env[variable]] : usualNames;
  const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name));
  const found = names
    .flatMap((name) => (name.includes("/") ? resolve(name) : onPath(name)))
    .find((path) => existsSync(path));
  assert.ok(found, `Cannot find ${names[0]}. Install or build it, or set ${variable} to its path.`);
  return found;
}

const findPlybase = () =>
  findProgram("PLYBASE", fileURLToPath(new URL("../../../build/bin/plybase", import.meta.url)));

/** Builds a database, and returns its path. */
export function build(name, ...args) {
  const path = join(scratch, name);
  execFileSync(join(dirname(findPlybase()), "plybase-build"), [...args, "--quiet", "-o", path]);
  return path;
}

/** What the command line gives as JSON. */
export const ask = (...args) =>
  JSON.parse(execFileSync(findPlybase(), [...args, "--json"], { cwd: scratch }));

/** Runs `plybase serve` until the test ends. */
export async function plybaseServe(t, ...args) {
  const server = spawn(
    findPlybase(),
    ["serve", ...(args.includes("--port") ? [] : ["--port", "0"]), ...args],
    {
      cwd: scratch,
      stdio: ["ignore", "pipe", "inherit"],
    },
  );
  const exited = once(server, "exit");
  const stop = () => (server.kill(), exited);
  t.after(stop);
  for await (const line of createInterface(server.stdout)) {
    const url = line.match(/http:\/\/127\.0\.0\.1:\d+\//)?.[0];
    if (url) return { url, stop };
  }
  assert.fail("plybase serve ended without printing its URL");
}
