import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { overlayOf } from "../overlay/site.ts";
import { connectAgent } from "../support/bins.ts";
import { linkPackages, startVite } from "../support/example.ts";
import { tempDir, tempRepo } from "../support/repo.ts";
import { replayEnv } from "./viewer.ts";

/** Comments on `#subject` through the overlay, and gives the comment as it was stored. */
export async function commentOn(page) {
  const sent = page.waitForResponse(
    (response) => response.request().method() === "POST" && response.url().includes("/comments"),
  );
  await overlayOf(page).comment(page.locator("#subject"));
  return (await sent).json();
}

/** A Vite app whose backend is `api`, with an agent. Both have a home folder of their own. */
export async function startOwnApp(script, api) {
  const repo = tempRepo({
    ".gitignore": "node_modules\n",
    "package.json": '{ "type": "module" }',
    "vite.config.js": `import { maple } from "maple-loop/vite";
      export default { plugins: [maple()], server: { proxy: { "/backend": "${api}" } } };`,
    "index.html":
      '<!doctype html><html lang="en"><link rel="icon" href="data:,"><body><main></main><script type="module" src="/main.js"></script>',
    "main.js": `const main = document.querySelector("main");
      const FORM = '<h1>Sign in</h1><input type="email" id="mail"><input type="password" id="password"><button id="go">Sign in</button>';
      const show = (name) => { main.innerHTML = name ? '<p id="subject">Orders of ' + name + "</p>" : FORM; };
      ${script}`,
  });
  linkPackages(repo.dir, ["vite"]);
  const env = { HOME: tempDir() };
  const folder = join(env.HOME, ".cache/maple/logins");
  const start = () => startVite(repo.dir, { env });
  const [server, agent] = await Promise.all([
    start(),
    connectAgent({ cwd: repo.dir, env: { ...replayEnv(), ...env } }),
  ]);
  function kept() {
    try {
      return readdirSync(folder)
        .filter((name) => name.endsWith(".json"))
        .map((name) => join(folder, name));
    } catch {
      return [];
    }
  }
  async function comment(page) {
    const before = kept().length;
    const { id } = await commentOn(page);
    await expect.poll(() => kept().length).toBe(before + 1);
    return id;
  }
  const view = (id, baseUrl) => agent.call("view_comment", { id, baseUrl });
  return { ...server, repo, env, folder, agent, start, kept, comment, view };
}
