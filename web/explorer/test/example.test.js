// The example page, with the tarball installed beside it: as plain files, and through Vite.

import assert from "node:assert/strict";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as vite from "vite";
import { inRepository, install } from "../../../bindings/js/test/installed.js";
import { serve } from "../tools/server.js";
import { newPage, waitForText } from "./browser.js";

const root = install();
cpSync(inRepository("examples/web"), root, { recursive: true });

async function serveFolder(t, folder) {
  const names = readdirSync(folder, { recursive: true });
  const { server, url } = await serve(
    0,
    new Map(names.map((name) => [`app/${name}`, join(folder, name)])),
  );
  t.after(() => server.close());
  return `${url}app/`;
}

const hosts = {
  "plain files": (t) => serveFolder(t, root),
  "a build of Vite": async (t) => {
    await vite.build({ root, base: "./", logLevel: "error" });
    return serveFolder(t, join(root, "dist"));
  },
  "Vite's own server": async (t) => {
    const server = await vite.createServer({
      root,
      logLevel: "error",
      server: { host: "127.0.0.1", port: 0 },
    });
    t.after(() => server.close());
    return (await server.listen()).resolvedUrls.local[0];
  },
};

for (const [name, host] of Object.entries(hosts)) {
  test(`the example gives a hint and wins, from ${name}`, async (t) => {
    const page = await newPage(t);
    await page.goto(await host(t));
    await waitForText(page, "#status", "Your move");
    await page.click("#hint");
    await waitForText(page, "#status", "wins in 41 moves");
    assert.equal(await page.getAttribute("#board .hint", "name"), "d6");

    await page.fill("#strength", "10");
    for (let pieces = 2; /move/.test(await page.innerText("#status")); pieces += 2) {
      await page.locator("#board [data-piece='0']").first().click();
      await page
        .locator("#board :not([data-piece='0'])")
        .nth(pieces - 1)
        .waitFor();
    }
    assert.equal(await page.innerText("#status"), "You have lost.");
  });
}
