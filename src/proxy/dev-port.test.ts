import { expect, it } from "vitest";
import { tempDir, writeFiles } from "../../e2e/support/repo.ts";
import { devPort } from "./dev-port.ts";

it.each([
  [{ dev: "next dev" }, {}, 3000],
  [{ dev: "next dev -p 4100" }, {}, 4100],
  [{ dev: "npm run web", web: "PORT=8123 node server.js" }, {}, 8123],
  [
    { dev: "vite" },
    {
      "vite.config.ts":
        "\uFEFFexport default {\r\n preview: { port: 1 },\r\n server: { hmr: { port: 22 }, port: 6001 } }",
    },
    6001,
  ],
  [{ dev: "vite" }, { "vite.config.ts": "export default { server: {\n // port: 6001\n } }" }, 5173],
  [{ test: "vitest" }, {}, undefined],
])("reads the port of %j", (scripts, files, port) => {
  const dir = tempDir();
  writeFiles(dir, { "package.json": `\uFEFF${JSON.stringify({ scripts })}`, ...files });
  expect(devPort(dir)).toBe(port);
});
