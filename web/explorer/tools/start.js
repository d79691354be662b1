import { serve } from "./server.js";

const port = process.env.PORT || "8000";
try {
  if (!/^\d+$/.test(port) || Number(port) > 65535) {
    throw new Error(`PORT must be a number from 0 to 65535, not "${port}"`);
  }
  const { url } = await serve(Number(port));
  console.log(`The Plybase explorer is at ${url} (Ctrl+C stops it)`);
} catch (error) {
  const { code, message } = /** @type {NodeJS.ErrnoException} */ (error);
  const reason = code === "EADDRINUSE" ? `port ${port} is in use; set PORT to another` : message;
  console.error(`Cannot start the explorer: ${reason}`);
  process.exitCode = 1;
}
