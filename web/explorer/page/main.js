// Finds the source, and connects the parts.

import { serverSource } from "./api.js";
import { connectControls } from "./controls.js";
import { Explorer } from "./explorer.js";
import { isStatic } from "./host.js";
import { Importer } from "./importer.js";
import { startTheme } from "./theme.js";

startTheme();
const explorer = new Explorer();
const importer = new Importer(explorer);
connectControls(explorer);

if (isStatic) {
  const starting = import("./files.js").then(({ Files }) => Files.start(explorer));
  importer.openDatabase = async (file) => (await starting).open(file);
  await starting;
} else {
  await explorer.use(await serverSource());
}
