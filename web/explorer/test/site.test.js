import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { serve } from "../tools/server.js";
import { siteFiles } from "../tools/site-files.js";
import { scratch } from "./database.js";

test("the server offers only the site, and only to this computer", async (t) => {
  const { server, url } = await serve(0);
  t.after(() => server.close());
  assert.equal(server.address().address, "127.0.0.1");
  assert.equal((await fetch(url)).status, 200);
  for (const path of ["package.json", "tools/server.js", "lib/", "node_modules/fzstd/LICENSE"]) {
    assert.equal((await fetch(url + path)).status, 404);
  }
});

test("the folder for a static host holds what the server offers", () => {
  const script = fileURLToPath(new URL("../tools/write-site.js", import.meta.url));
  execFileSync(process.execPath, [script, join(scratch, "site")]);
  for (const [name, path] of siteFiles()) {
    assert.ok(readFileSync(join(scratch, "site", name)).equals(readFileSync(path)), name);
  }
});
