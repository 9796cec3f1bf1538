import { join } from "node:path";
import { ROOT } from "../support/bins.ts";
import { linkPackages, startServer } from "../support/example.ts";
import { tempRepo } from "../support/repo.ts";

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
