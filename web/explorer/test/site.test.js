import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { serve } from "../tools/server.js";
import { siteFiles } from "../tools/site-files.js";
import { scratch } from "./scratch.js";

const script = fileURLToPath(new URL("../tools/write-site.js", import.meta.url));
const writeSite = (cwd, ...args) =>
  spawnSync(process.execPath, [script, ...args], { cwd, encoding: "utf8" });

test("the server offers only the site, and only to this computer", async (t) => {
  const { server, url } = await serve(0);
  t.after(() => server.close());
  assert.equal(server.address().address, "127.0.0.1");
  assert.equal((await fetch(url)).status, 200);
  for (const path of [
    "package.json",
    "tools/server.js",
    "plybase/",
    "node_modules/eslint/LICENSE",
  ]) {
    assert.equal((await fetch(url + path)).status, 404);
  }
});

test("the folder for a static host holds what the server offers", () => {
  writeSite(scratch);
  for (const [name, path] of siteFiles()) {
    assert.ok(readFileSync(join(scratch, "site", name)).equals(readFileSync(path)), name);
  }
});

test("writing the site again keeps a database of one's own", () => {
  const [database, page] = ["plybase.sqlite.zst", "index.html"].map((name) =>
    join(scratch, "own", name),
  );
  writeSite(scratch, "own");
  for (const path of [database, page]) writeFileSync(path, "mine");
  assert.match(writeSite(scratch, "own").stdout, /Kept .*plybase.sqlite.zst/);
  assert.equal(readFileSync(database, "utf8"), "mine");
  assert.match(readFileSync(page, "utf8"), /doctype/);
});

test("an option is never taken for a folder", () => {
  const cwd = mkdtempSync(join(scratch, "options-"));
  assert.match(writeSite(cwd, "--help").stdout, /^Usage/);
  assert.equal(writeSite(cwd, "--force").status, 1);
  assert.equal(writeSite(cwd, "one", "two").status, 1);
  assert.deepEqual(readdirSync(cwd), []);
});
