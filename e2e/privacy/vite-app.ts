import { join } from "node:path";
import { expect } from "vitest";
import { ROOT } from "../support/bins.ts";
import { linkPackages, startServer } from "../support/example.ts";
import { tempRepo } from "../support/repo.ts";
import { ask, PRIVATE_WORDS } from "./local-server.ts";

export const VITE = join(ROOT, "node_modules/vite/bin/vite.js");

/** A config file with Maple and these settings. */
export const viteConfig = (settings = {}) =>
  `import { maple } from "maple-loop/vite";\nexport default { plugins: [maple()], ...${JSON.stringify(settings)} };\n`;

/** A one-page app at the top of its repository. `start` runs Vite on every interface. */
export function viteApp(settings = {}, vite = VITE) {
  const repo = tempRepo({
    ".gitignore": "node_modules\ndist\n",
    ".env": "PASSWORD=not-a-real-one\n",
    "package.json": '{ "type": "module" }\n',
    "index.html":
      '<!doctype html><meta name="viewport" content="width=device-width"><title>Shop</title><h1>Orders</h1>\n',
    "vite.config.js": viteConfig(settings),
  });
  linkPackages(repo.dir, []);
  const start = ({ command = "dev", port = 0, env = {} } = {}) =>
    startServer([vite, command, "--host", "0.0.0.0", "--port", String(port)], { cwd: repo.dir, env });
  return { ...repo, start };
}

/** Vite 6 and later can send modules over the socket for hot updates. Gives the answer to such a request. */
async function fetchOverSocket(page, url, id) {
  const token = /const wsToken = "([^"]+)"/.exec((await ask(url, "/@vite/client")).text)[1];
  return page.evaluate(
    ([address, module]) =>
      new Promise((resolve, reject) => {
        const socket = new WebSocket(address, "vite-hmr");
        const data = { name: "fetchModule", id: "send:1", data: [module] };
        socket.onopen = () => socket.send(JSON.stringify({ type: "custom", event: "vite:invoke", data }));
        socket.onmessage = (message) => message.data.includes("response:1") && resolve(message.data);
        socket.onerror = reject;
      }),
    [`${url.replace("http", "ws")}/?token=${token}`, id],
  );
}

export async function expectNothingOverSocket(page, url, root) {
  await page.goto(url);
  const file = ".maple/other/comments.json";
  for (const id of [`/${file}`, `/${file}?raw`, `file://${root}/${file}?raw`, "/linked/comments.json?raw"]) {
    expect(await fetchOverSocket(page, url, id), id).not.toContain(PRIVATE_WORDS);
  }
}
