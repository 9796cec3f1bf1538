// Serves the example with Maple, and prints its address. PORT chooses the port.
import { fileURLToPath } from "node:url";
import { createServer } from "vite";

const server = await createServer({
  root: fileURLToPath(new URL("../example", import.meta.url)),
  server: { host: "127.0.0.1", port: Number(process.env.PORT || 5173) },
  logLevel: "warn",
  clearScreen: false,
});
await server.listen();

console.log(`
  The example shop, with Maple: ${server.resolvedUrls.local[0]}

  Press "Comment", point at something, and say what is wrong. Ctrl+C stops the server.
`);
