import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { listen } from "../support/listen.ts";
import { tempDir, writeFiles } from "../support/repo.ts";
import { html, startViewer, step } from "./viewer.ts";

// The WebSocket protocol fixes both of these.
const HANDSHAKE_GUID = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
const TEXT_FRAME_FIRST_BYTE = 0x81;

/** Accepts WebSockets, and notes the path of each one that sends a text frame. */
async function countFrames() {
  const frames = [];
  const server = createServer().listen(0, "127.0.0.1");
  server.on("upgrade", ({ url, headers }, socket) => {
    const accept = createHash("sha1").update(headers["sec-websocket-key"] + HANDSHAKE_GUID);
    const answer = ["HTTP/1.1 101 OK", "Upgrade: websocket", "Connection: Upgrade"];
    socket.write([...answer, `Sec-WebSocket-Accept: ${accept.digest("base64")}`, "", ""].join("\r\n"));
    socket.on("data", (bytes) => {
      if (bytes[0] === TEXT_FRAME_FIRST_BYTE) frames.push(url);
    });
    socket.on("error", () => {});
  });
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return { frames, url: `ws://127.0.0.1:${server.address().port}` };
}

const deletingPage = (socketUrl, other) => `
<p id="subject">Order</p><button id="delete" disabled>Delete</button>
<form method="post" action="/form"></form><iframe name="inner" src="/inner"></iframe><iframe src="${other}/inner"></iframe>
<script type="module">
  const hold = (name) => fetch("/hold/" + name);
  const heard = (port) => new Promise((done) => (port.onmessage = done));
  const socket = new WebSocket("${socketUrl}/page");
  const send = socket.send.bind(socket);
  const worker = new Worker("/worker.js?old");
  await Promise.all([new Promise((done) => (socket.onopen = done)), heard(worker), navigator.serviceWorker.register("/service.js")]);
  const { active } = await navigator.serviceWorker.ready;
  await fetch("/session", { method: "POST" });
  if (document.readyState !== "complete") await new Promise((done) => addEventListener("load", done));
  const button = document.querySelector("#delete");
  button.disabled = false;
  addEventListener("pagehide", () => navigator.sendBeacon("/leaving"));
  button.onclick = async () => {
    confirm("Sure?");
    const post = (url, query) => fetch(url, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify({ query }) });
    const late = new Worker("/worker.js?late", { type: "module" });
    const channel = new MessageChannel();
    const lateDone = heard(late).then(() => {
      late.postMessage(1);
      return heard(late);
    });
    const done = [heard(worker), heard(channel.port1), lateDone];
    worker.postMessage(1);
    active.postMessage(1, [channel.port2]);
    for (const frame of [frames[0], frames[1]]) frame.postMessage(1, "*");
    navigator.sendBeacon("/beacon");
    send("delete");
    const xhr = new XMLHttpRequest();
    xhr.open("PUT", "/xhr");
    xhr.send();
    done.push(fetch("/fetch", { method: "DELETE", keepalive: true }), post("/graphql?write", "mutation Drop { drop }"), post("/graphql?read", "query Orders { orders }"));
    hold("start");
    await Promise.allSettled(done);
    document.forms[0].submit();
    await hold("end");
  };
</script>`;

const inner = (socketUrl) => `<script>
  const socket = new WebSocket("${socketUrl}/frame");
  onmessage = () => {
    socket.send("delete");
    fetch("/frame", { method: "POST" }).catch(() => {});
  };
</script>`;

const worker = (socketUrl) => `
  const socket = new WebSocket("${socketUrl}/worker");
  socket.onopen = () => postMessage("ready");
  onmessage = async () => {
    socket.send("delete");
    await fetch("/worker", { method: "POST" }).catch(() => {});
    postMessage("done");
  };`;

const service = (socketUrl) => `onmessage = async ({ ports }) => {
  const socket = new WebSocket("${socketUrl}/service");
  await new Promise((done) => (socket.onopen = socket.onerror = done));
  socket.send("delete");
  await fetch("/service", { method: "POST" }).catch(() => {});
  ports[0].postMessage("done");
};`;

async function startDeletingSite() {
  const sockets = await countFrames();
  const writes = [];
  const script = (code) => new Response(code, { headers: { "content-type": "text/javascript" } });
  let markEnded;
  const ended = new Promise((resolve) => {
    markEnded = resolve;
  });
  const url = await listen(async (request) => {
    const { pathname, search, port } = new URL(request.url);
    if (request.method !== "GET") writes.push(pathname + search);
    if (pathname === "/hold/end") markEnded();
    // Keeps the replay waiting until every way of writing has been tried.
    if (pathname === "/hold/start") await ended;
    if (pathname === "/worker.js") return script(worker(sockets.url));
    if (pathname === "/service.js") return script(service(sockets.url));
    if (pathname === "/inner") return html(inner(sockets.url));
    return html(pathname === "/" ? deletingPage(sockets.url, `http://localhost:${port}`) : "");
  });
  return { url, writes, frames: sockets.frames };
}

it("sends nothing for a replayed click on Delete, by any means, and reports what it blocked", async () => {
  const { url, writes, frames } = await startDeletingSite();
  const { view } = await startViewer({ MAPLE_REPLAY_READS: "GET /hold/*" });
  const enabled = { ...step("click", "delete"), anchor: { selector: "#delete:enabled" } };
  const { json } = await view({ url, steps: [enabled] });

  expect(json.found).toBe(true);
  expect(writes).toEqual(["/session", "/graphql?read"]);
  expect(frames).toEqual([]);
  const tried = ["/fetch", "/xhr", "/beacon", "/form", "/graphql", "/frame", "/worker", "/service", "/page"];
  expect(tried.filter((path) => !json.blocked.some((line) => line.endsWith(path)))).toEqual([]);
  const sockets = json.blocked.filter((line) => line.startsWith("WebSocket")).map((line) => line.split("/").at(-1));
  expect(sockets.sort()).toEqual(["frame", "page", "service", "worker"]);
});

it("lets an app that starts late open its session, and blocks the writes of its steps", async () => {
  const writes = [];
  const url = await listen((request) => {
    if (request.method !== "GET") writes.push(new URL(request.url).pathname);
    return html(`<p id="subject">Order</p><script type="module">
      await new Promise((done) => setTimeout(done, 1000));
      await fetch("/session", { method: "POST" });
      subject.insertAdjacentHTML("afterend", '<input id="agree" type="checkbox">');
      agree.onchange = () => fetch("/agree", { method: "POST" }).catch(() => {})</script>`);
  });
  const { view } = await startViewer();
  const { json } = await view({ url, steps: [step("type", "password"), step("check", "agree", "true")] });
  expect([json.failedStep, json.blocked, writes]).toEqual([undefined, [`POST ${url}/agree`], ["/session"]]);
});

it("lets mocked data lead to no write, even while the page loads", async () => {
  const writes = [];
  const url = await listen((request) => {
    if (request.method !== "GET") writes.push(request.url);
    if (request.url.endsWith("/api/orders")) return Response.json([{ id: 1 }, { id: 2 }]);
    return html(`<p id="subject"></p><script type="module">
      subject.append((await (await fetch("/api/orders")).json()).length, " orders");
      fetch("/api/sync", { method: "POST" }).catch(() => {})</script>`);
  });
  const { view } = await startViewer();
  const { json } = await view({ url, mock: { version: 1, calls: [{ key: "rest:GET /api/orders", state: "empty" }] } });
  expect([json.text, json.blocked, writes]).toEqual(["0 orders", [`POST ${url}/api/sync`], []]);
});

it("gives the header and the storage state to the page's own trusted origin alone, through redirects too", async () => {
  const seen = {};
  const note = (request) => {
    const { hostname, pathname } = new URL(request.url);
    seen[hostname + pathname] = [request.headers.get("x-bypass"), request.headers.get("cookie")].filter(Boolean);
  };
  const url = await listen((request) => {
    note(request);
    const { pathname, port } = new URL(request.url);
    const other = `http://other.test:${port}`;
    if (pathname === "/hop") return Response.redirect(`${other}/landed`);
    if (pathname === "/away") return Response.redirect(`${other}/login?token=abc`);
    return html(`<p id="subject"></p><img src="/hop"><img src="${other}/direct">
      <script>subject.append(localStorage.user ?? "nobody")</script>`);
  });
  const dir = tempDir();
  const cookie = (domain) => ({ name: "session", value: "secret", domain, path: "/" });
  const storage = (origin) => ({ origin, localStorage: [{ name: "user", value: "member" }] });
  const elsewhere = url.replace("127.0.0.1", "other.test");
  const state = { cookies: ["127.0.0.1", "other.test"].map(cookie), origins: [url, elsewhere].map(storage) };
  writeFiles(dir, { "state.json": `\uFEFF${JSON.stringify(state, null, 2).replaceAll("\n", "\r\n")}` });
  const { view } = await startViewer({
    MAPLE_PREVIEW_HEADER: "x-bypass: let-me-in",
    MAPLE_STORAGE_STATE: join(dir, "state.json"),
  });

  expect((await view({ url })).json.text).toBe("member");
  const secrets = ["let-me-in", "session=secret"];
  expect(seen).toEqual({
    "127.0.0.1/": secrets,
    "127.0.0.1/hop": secrets,
    "other.test/landed": [],
    "other.test/direct": [],
  });

  expect((await view({ url }, { baseUrl: elsewhere })).json.text).toBe("nobody");
  expect(seen["other.test/"]).toEqual([]);

  const { error } = await view({ url: `${url}/away` });
  expect(error).toMatch(/behind a login: it redirects to http:\/\/other\.test:\d+\/login, .*MAPLE_PREVIEW_HEADER/);
  expect(seen["other.test/login"]).toBeUndefined();
});
