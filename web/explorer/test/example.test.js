// The example page, with the tarball installed beside it: as plain files, and through bundlers.

import assert from "node:assert/strict";
import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as esbuild from "esbuild";
import * as vite from "vite";
import * as vite5 from "vite5";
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

async function serveWith({ createServer }, t, folder = root) {
  const server = await createServer({
    root: folder,
    logLevel: "error",
    server: { host: "127.0.0.1", port: 0 },
  });
  t.after(() => server.close());
  return (await server.listen()).resolvedUrls.local[0];
}

const hosts = {
  "plain files": (t) => serveFolder(t, root),
  "a build of Vite": async (t) => {
    await vite.build({ root, base: "./", logLevel: "error" });
    return serveFolder(t, join(root, "dist"));
  },
  "Vite's own server": (t) => serveWith(vite, t),
};

for (const [name, host] of Object.entries(hosts)) {
  test(`the example gives a hint and wins, from ${name}`, async (t) => {
    const page = await newPage(t);
    await page.goto(await host(t));
    await waitForText(page, "#status", "Your move");
    await page.click("#hint");
    await waitForText(page, "#status", "wins in 41 moves");
    assert.equal(await page.getAttribute("#board .hint", "name"), "d6");

    await page.dispatchEvent("#board button >> nth=0", "click", { detail: 2 });
    await page.click("#hint");
    await waitForText(page, "#status", "wins in 41 moves");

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

/** A page that shows what comes of `open(null, options)`, as a distance or an error. */
function writePage(folder, specifier, options) {
  writeFileSync(
    join(folder, "ask.js"),
    `import { open } from "${specifier}";
     open(null, ${JSON.stringify(options)})
       .then((db) => db.lookup({ game: "connect4", no_moves: true }))
       .then(({ distance }) => "distance " + distance, String)
       .then((text) => (document.querySelector("p").textContent = text));`,
  );
  writeFileSync(join(folder, "index.html"), '<p>…</p><script type="module" src="ask.js"></script>');
}

const bundlers = {
  "the server of Vite 5": (t, folder) => serveWith(vite5, t, folder),
  esbuild: async (t, folder) => {
    const file = join(folder, "ask.js");
    await esbuild.build({
      entryPoints: [file],
      outfile: file,
      allowOverwrite: true,
      bundle: true,
      logLevel: "error",
    });
    return serveFolder(t, folder);
  },
};

for (const [name, host] of Object.entries(bundlers)) {
  for (const [options, text] of [
    [{}, "option base"],
    [{ base: "node_modules/plybase" }, "distance 41"],
  ]) {
    test(`${name} with ${JSON.stringify(options)} gives "${text}"`, async (t) => {
      const folder = install();
      writePage(folder, "plybase", options);
      const page = await newPage(t);
      await page.goto(await host(t, folder));
      await waitForText(page, "p", text);
    });
  }
}

test("a worker on another site is a LoadError", async (t) => {
  const folder = install();
  // Vite's server lets the pages of this machine's other ports fetch its files.
  const base = `${await serveWith(vite, t, folder)}node_modules/plybase/`;
  writePage(folder, "./node_modules/plybase/index.js", { base });
  const page = await newPage(t);
  await page.goto(await serveFolder(t, folder));
  await waitForText(page, "p", "LoadError: the worker failed: SecurityError");
});
