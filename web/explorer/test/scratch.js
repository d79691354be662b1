import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const scratch = mkdtempSync(join(tmpdir(), "plybase-explorer-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));
