// The test of all six doors, which has this one only where the package is installed.

import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { inRepository, install } from "./installed.js";

test("the package answers and refuses as the other doors do", () => {
  execFileSync("pytest-3", ["-q", "-p", "no:cacheprovider", "test_doors.py"], {
    cwd: inRepository("tests/programs"),
    env: {
      ...process.env,
      PLYBASE_JS: install(),
      PYTHONPATH: inRepository("build/python"),
      PYTHONDONTWRITEBYTECODE: "1",
    },
    stdio: ["ignore", process.stderr, process.stderr],
  });
});
