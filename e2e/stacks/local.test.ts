import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import {
  ask,
  expectNoPrivateFiles,
  expectOnlyThisMachine,
  onNetwork,
  PRIVATE_WORDS,
  pair,
  plantPrivateFiles,
  printedLink,
} from "../privacy/local-server.ts";
import { viteApp } from "../privacy/vite-app.ts";
import { runBin } from "../support/bins.ts";
import { useBrowser } from "../support/browser.ts";
import { startServer } from "../support/example.ts";
import { writeFiles } from "../support/repo.ts";
import { bin, createApp } from "./app.ts";

const newPage = useBrowser();

async function expectPairing({ url, output }, { base = "" } = {}) {
  await expectOnlyThisMachine(url, { route: `${base}/api/maple` });
  const guest = await pair(onNetwork(url), await printedLink(output, onNetwork(url)), "Ana");
  expect(guest.landed).toBe(base || "/");
  expect((await guest("POST", "/comments", { body: "Hello" })).json.author).toMatchObject({
    name: "Ana",
    provenance: "guest",
  });
}

function editConfig({ dir }, file, before, addition) {
  writeFiles(dir, { [file]: readFileSync(join(dir, file), "utf8").replace(before, `${addition}, ${before}`) });
}

describe.each([5, 6, 7])("Vite %i", (version) => {
  it.each([{}, { strict: false }])("keeps the review to this machine and its guests, with fs: %o", async (fs) => {
    const app = viteApp({ server: { fs } }, bin(`vite-${version}/bin/vite.js`));
    plantPrivateFiles(app.dir);
    const server = await app.start();
    await expectPairing(server);
    await expectNoPrivateFiles(server.url, app.dir);
  });
});

/** Asks for a module over the socket for hot updates, and gives the answer. */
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

// Later releases send no module that way, which is why Vite 6 is pinned.
it("keeps it from the socket of a Vite that sends modules over it", async () => {
  const app = viteApp({}, bin("vite-6/bin/vite.js"));
  plantPrivateFiles(app.dir);
  const { url } = await app.start();
  const page = await newPage();
  await page.goto(url);
  expect(await fetchOverSocket(page, url, "/index.html?raw")).toContain("Orders");
  const file = ".maple/other/comments.json";
  for (const id of [`/${file}`, `/${file}?raw`, `file://${app.dir}/${file}?raw`, "/linked/comments.json?raw"]) {
    expect(await fetchOverSocket(page, url, id), id).not.toContain(PRIVATE_WORDS);
  }
});

it("keeps it so on SvelteKit", async () => {
  const app = createApp("sveltekit");
  plantPrivateFiles(app.root, join(app.dir, "static"));
  const args = [bin("vite/bin/vite.js"), "--host", "0.0.0.0", "--port", "0"];
  const server = await startServer(args, { cwd: app.dir, env: app.env });
  await expectPairing(server);
  expect((await ask(server.url, "/linked/comments.json")).text).not.toContain(PRIVATE_WORDS);
});

it("keeps it so on webpack's dev server, with the whole repository as its static folder", async () => {
  const app = createApp("webpack");
  plantPrivateFiles(app.root);
  editConfig(app, "webpack.config.cjs", "plugins:", 'devServer: { static: { directory: "../..", watch: false } }');
  const serve = (mode) =>
    startServer([bin("webpack/bin/webpack.js"), "serve", "--mode", mode, "--port", "auto"], {
      cwd: app.dir,
      env: app.env,
    });
  const server = await serve("development");
  await expectPairing(server);
  await expectNoPrivateFiles(server.url, app.root);
  await expectNoPrivateFiles((await serve("production")).url, app.root);
});

describe.each(["--turbopack", "--webpack"])("Next.js with %s", (bundler) => {
  it("keeps it so under a base path", async () => {
    const app = createApp("next");
    plantPrivateFiles(app.root, join(app.dir, "public"));
    editConfig(app, "next.config.ts", "turbopack:", 'basePath: "/shop"');
    const server = await startServer([bin("next/dist/bin/next"), "dev", bundler, "-p", "0"], {
      cwd: app.dir,
      env: app.env,
    });
    await expectPairing(server, { base: "/shop" });
    const network = onNetwork(server.url);
    const { stdout } = await runBin("maple", ["pair", network], { cwd: app.dir });
    expect((await (await pair(network, stdout.trim(), "Bo"))("GET", "/me")).json.user.name).toBe("Bo");

    const file = encodeURIComponent(join(app.root, ".maple/other/comments.json"));
    const paths = [
      "/linked/comments.json",
      "/_next/static/../../../../.maple/other/comments.json",
      `/__nextjs_source-map?filename=${file}`,
    ];
    for (const path of paths.flatMap((each) => [each, `/shop${each}`])) {
      expect((await ask(server.url, path)).text, path).not.toContain(PRIVATE_WORDS);
    }
  });
});
