import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer, get } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { join } from "node:path";
import * as consumers from "node:stream/consumers";
import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { expect, it, onTestFinished } from "vitest";
import { freePort } from "../../scripts/free-port.js";
import { overlayOf } from "../overlay/site.ts";
import { connectAgent, runBin, startBin } from "../support/bins.ts";
import { useBrowser } from "../support/browser.ts";
import { exampleRepo, startVite } from "../support/example.ts";
import { tempDir, tempRepo, writeFiles } from "../support/repo.ts";

const newPage = useBrowser();
const HTML = { "content-type": "text/html" };
const PAGE = "<!doctype html><html><head><title>Shop</title></head><body><h1>Hello</h1></body></html>";

async function serve(handler, { port = 0, server = createServer() } = {}) {
  await once(server.on("request", handler).listen(port, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `127.0.0.1:${server.address().port}`;
}

async function review(target, cwd = tempRepo().dir) {
  const { printed } = startBin("maple", ["review", target, "--no-open", "--listen", "0"], { cwd });
  return (await printed(/^http:\/\/127\.0\.0\.1:\d+/))[0];
}

/** With the path exactly as given, which fetch would tidy. */
async function ask(origin, path, headers = {}) {
  const [response] = await once(get(origin, { path, headers: { accept: "text/html", ...headers } }), "response");
  return response;
}

it("adds the overlay to compressed pages in any character set, and leaves other files as they are", async () => {
  const shiftJis = Buffer.concat([
    Buffer.from('<!doctype html><meta charset="shift_jis"><h1>'),
    Buffer.from("94838bc9", "hex"),
  ]);
  const answers = {
    "/gzip": [{ "content-encoding": "gzip" }, gzipSync(PAGE), "Hello"],
    "/br": [{ "content-encoding": "br" }, brotliCompressSync(PAGE), "Hello"],
    "/deflate": [{ "content-encoding": "deflate" }, deflateSync(PAGE), "Hello"],
    "/latin1": [{ "content-type": "text/html; charset=iso-8859-1" }, Buffer.from("<h1>Café</h1>", "latin1"), "Café"],
    "/utf-16": [{}, Buffer.from("\uFEFF<!doctype html><h1>Привет</h1>", "utf16le"), "Привет"],
    "/shift-jis": [{}, shiftJis, new TextDecoder("shift_jis").decode(Buffer.from("94838bc9", "hex"))],
  };
  const site = await serve(({ url }, response) => {
    const [headers, body] = answers[url] ?? [{ "content-type": "application/json" }, JSON.stringify(PAGE)];
    response.writeHead(200, { ...HTML, ...headers, "content-length": Buffer.byteLength(body) }).end(body);
  });
  const url = await review(site);
  const page = await newPage();
  for (const [path, [, , heading]] of Object.entries(answers)) {
    await page.goto(url + path);
    await overlayOf(page).button("Add a comment").waitFor();
    expect(await page.locator("h1").textContent()).toBe(heading);
  }
  expect(await (await fetch(`${url}/data`)).json()).toBe(PAGE);
});

it("keeps assets that name the site in full on its own address, and their hashes checked", async () => {
  const sheet = (name) => `#${name} { height: 9px; background: url(http://${site}/${name}.svg) }`;
  const hashOf = (text) => `sha384-${createHash("sha384").update(text).digest("base64")}`;
  const names = ["gzip", "utf16", "imported", "cors", "hashed", "moved", "forged", "added", "inline"];
  const markup = () => `<!doctype html><link rel="icon" href="data:,">
    <link rel="stylesheet" href="http://${site}/gzip.css"><link rel="stylesheet" href="utf16.css">
    <link rel="stylesheet" href="cors.css" crossorigin>
    <link rel="stylesheet" href="hashed.css" integrity="${hashOf(sheet("hashed"))}" crossorigin>
    <link rel="stylesheet" href="old.css" integrity="${hashOf(sheet("moved"))}">
    <link rel="stylesheet" href="forged.css" integrity="${hashOf("another")}">
    <style>@import "http://${site}/imported.css"; ${sheet("inline")}</style>
    ${names.map((name) => `<div id="${name}"></div>`).join("")}<img srcset="http://${site}/set.svg 1x">
    <script>
      const link = { rel: "stylesheet", href: "added.css", crossOrigin: "", integrity: "${hashOf(sheet("added"))}" };
      document.head.append(Object.assign(document.createElement("link"), link));
    </script>`;
  const site = await serve(({ url }, response) => {
    const [, name, extension] = /^\/(\w+)\.(css|svg)$/.exec(url) ?? [];
    const css = { "content-type": "text/css" };
    if (!name)
      response.writeHead(200, { ...HTML, link: `<http://${site}/set.svg>; rel=preload; as=image` }).end(markup());
    else if (extension === "svg") response.writeHead(204).end();
    else if (name === "old") response.writeHead(302, { location: "/moved.css" }).end();
    else if (name === "utf16") response.writeHead(200, css).end(Buffer.from(`\uFEFF${sheet(name)}`, "utf16le"));
    else response.writeHead(200, { ...css, "content-encoding": "gzip" }).end(gzipSync(sheet(name)));
  });
  const url = await review(site);
  const page = await newPage();
  const direct = [];
  page.on("request", (request) => request.url().includes(site) && direct.push(new URL(request.url()).pathname));
  await page.goto(url);

  const backgrounds = await page.$$eval("body > div", (all) =>
    all.map((each) => getComputedStyle(each).backgroundImage),
  );
  const odd = { forged: "none", added: `url("http://${site}/added.svg")` };
  expect(backgrounds).toEqual(names.map((name) => odd[name] ?? `url("${url}/${name}.svg")`));
  expect(direct.filter((path) => path !== "/added.svg")).toEqual([]);
  expect(await page.evaluate(() => fetch("gzip.css").then((response) => response.text()))).toBe(sheet("gzip"));
});

it("passes on the start of a streamed page before its end exists", async () => {
  let finish;
  const site = await serve((_request, response) => {
    response.writeHead(200, HTML).write("<!doctype html><html><head></head><body><h1>First</h1>");
    finish = () => response.end("<p>Last</p>");
  });
  let text = "";
  for await (const chunk of await ask(await review(site), "/")) {
    text += chunk;
    if (text.includes("First") && !text.includes("Last")) finish();
  }
  expect(text).toMatch(/overlay\.js.*First.*Last/s);
});

it("keeps redirects and cookies on its own address, in front of https", async () => {
  const dir = tempDir();
  const certificate =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -keyout key -out cert";
  execFileSync("openssl", certificate.split(" "), { cwd: dir, stdio: "pipe" });
  const server = createSecureServer({ key: readFileSync(join(dir, "key")), cert: readFileSync(join(dir, "cert")) });
  const site = await serve(
    ({ url, headers }, response) => {
      const signedIn = {
        location: `https://${site}/home`,
        "set-cookie": "user=member; Domain=shop.test; Secure; SameSite=None",
      };
      if (url === "/sign-in") response.writeHead(302, signedIn).end();
      else response.writeHead(200, HTML).end(`<!doctype html><h1>${headers.cookie}</h1>`);
    },
    { server },
  );
  const url = await review(`https://${site}`);
  const page = await newPage();
  await page.goto(`${url}/sign-in`);
  expect([page.url(), await page.locator("h1").textContent()]).toEqual([`${url}/home`, "user=member"]);
  expect((await ask(url, "/", { host: "other.test" })).statusCode).toBe(403);
});

it("works under a policy with nonces, with no violation, and finds the code by its text", async () => {
  const policy = "default-src 'none'; script-src 'nonce-abc123' 'strict-dynamic'; require-trusted-types-for 'script'";
  const site = await serve((_request, response) =>
    response
      .writeHead(200, { ...HTML, "content-security-policy": policy })
      .end(PAGE.replace("Hello", "Your weekly basket")),
  );
  const repo = tempRepo({ "views/home.erb": "<main>\n<h1>Your weekly basket</h1>\n</main>\n" });
  const page = await newPage();
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  await page.goto(await review(site, repo.dir));
  await overlayOf(page).comment(page.locator("h1"), "Bolder");

  const agent = await connectAgent({ cwd: repo.dir });
  const [{ id, author }] = (await agent.call("wait_for_comments")).json.comments;
  const { json, images } = await agent.call("get_comment_context", { id });
  expect([author.name, images.length, complaints]).toEqual(["Test Reviewer", 2, []]);
  expect(json.guesses).toMatchObject([{ path: "views/home.erb", line: 2 }]);
});

it("passes hot reload's WebSocket through", async () => {
  const repo = exampleRepo();
  writeFiles(repo.dir, {
    "vite.config.ts": "export default {};",
    "index.html": '<script type="module" src="/hot.js"></script><h1></h1>',
  });
  const module = (word) => `document.querySelector("h1").textContent = "${word}"; import.meta.hot.accept();`;
  writeFiles(repo.dir, { "hot.js": module("Before") });
  const page = await newPage();
  const url = await review((await startVite(repo.dir)).url, repo.dir);
  const connected = page
    .waitForEvent("websocket")
    .then((socket) => socket.waitForEvent("framereceived").then(() => socket.url()));
  await page.goto(url);
  expect(await connected).toContain(new URL(url).host);
  writeFiles(repo.dir, { "hot.js": module("After") });
  await page.getByText("After").waitFor();
});

it("says that its target is down, and recovers by itself", async () => {
  const port = await freePort();
  const page = await newPage();
  expect((await page.goto(await review(`127.0.0.1:${port}`))).status()).toBe(502);
  await page.getByText("The site is not running").waitFor();
  await serve((_request, response) => response.writeHead(200, HTML).end(PAGE), { port });
  await page.getByRole("heading", { name: "Hello" }).waitFor();
});

it("loses no request to a site that closes a connection just as it is used again, and sends no write twice", async () => {
  const used = new WeakSet();
  const writes = [];
  const server = createServer().on("upgrade", (_request, socket) =>
    socket.end(used.has(socket) ? "" : "HTTP/1.1 101 OK\r\nconnection: Upgrade\r\nupgrade: websocket\r\n\r\n"),
  );
  async function answerOnce(request, response) {
    if (request.method === "POST") writes.push(await consumers.text(request));
    if (used.has(request.socket)) return request.socket.destroy();
    used.add(request.socket);
    response.end("ok");
  }
  const url = await review(await serve(answerOnce, { server }));
  for (const init of [{}, {}, { method: "POST", body: "one" }, {}, { method: "HEAD" }, {}, { method: "DELETE" }]) {
    expect((await fetch(`${url}/cart`, init)).status, init.method).toBe(200);
  }
  expect(writes).toEqual(["one"]);

  await fetch(`${url}/cart`);
  const asked = get(url, { headers: { connection: "Upgrade", upgrade: "websocket" } });
  const [answer] = await Promise.race([once(asked, "upgrade"), once(asked, "response")]);
  answer.socket.destroy();
  expect(answer.statusCode).toBe(101);
});

it("serves a folder with its pages tagged, and never a dotfile or anything outside it", async () => {
  const repo = tempRepo({
    "secret.txt": "hidden",
    "my site/.env": "hidden",
    "my site/docs/index.html": "<!doctype html>\n <h1>Docs</h1>",
  });
  symlinkSync(join(repo.dir, "secret.txt"), join(repo.dir, "my site/link.txt"));
  symlinkSync(join(repo.dir, "my site/.env"), join(repo.dir, "my site/env.txt"));
  writeFileSync(join(repo.dir, "my site/app.css"), "h1 {}");
  const url = await review("my site", repo.dir);
  expect(await (await fetch(`${url}/docs`)).text()).toContain('<h1 data-maple-src="my site/docs/index.html:2:2"');
  expect((await fetch(`${url}/app.css`)).headers.get("content-type")).toContain("text/css");
  const paths = [
    "/.env",
    "/%2eenv",
    "/../secret.txt",
    "/..%2fsecret.txt",
    "/docs/..%5c..%5csecret.txt",
    "/link.txt",
    "/env.txt",
    "/%00",
  ];
  const statuses = await Promise.all(paths.map(async (path) => (await ask(url, path)).resume().statusCode));
  expect(statuses).toEqual(paths.map(() => 404));
});

it("says what to give it when it has nothing to review", async () => {
  const [nothing, wrong] = await Promise.all(
    [[], ["no/such/folder"]].map((args) => runBin("maple", ["review", ...args], { cwd: tempDir() })),
  );
  expect(nothing).toMatchObject({ code: 1, stderr: expect.stringContaining("Give an address or a folder") });
  expect(wrong).toMatchObject({ code: 1, stderr: expect.stringContaining("folder that exists") });
});
