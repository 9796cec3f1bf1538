import { expect, it } from "vitest";
import { startApp, useReplayer } from "./replayer.ts";
import { startViewer, step } from "./viewer.ts";

const { record, view } = useReplayer();

const SUBJECT = `<p id="subject">Orders</p>`;
const pathsOf = ({ blocked }, { url }) => blocked.map((line) => line.replace(url, "")).sort();

it("deletes no other row for a Delete link that asks and then sends a GET", async () => {
  const names = ["Aloe", "Fern", "Moss", "Ivy"];
  const row = (name) =>
    `<tr><td>${name}<td><a href="/p?x=${name}" onclick="return confirm('Delete ${name}?')">Delete</a>`;
  const draw = () => `${SUBJECT}<table>${names.map(row).join("")}</table>`;
  const app = await startApp(draw());
  const context = await record(app.url, (page) =>
    page
      .locator("a")
      .first()
      .evaluate((link) => link.addEventListener("click", (event) => event.preventDefault()))
      .then(() => page.locator("a").first().click()),
  );
  expect((await view(context)).blocked).toEqual(['confirm dialog "Delete Aloe?", not accepted']);
  names.shift();
  app.body = draw();
  expect((await view(context)).failedStep.problem).toContain('("Aloe") is gone');
  expect(app.requests).toEqual([]);
});

it("accepts no prompt and no leaving, and sends no GET that follows one", async () => {
  const app =
    await startApp(`${SUBJECT}<button id="ask" onclick="subject.append(prompt('Name?', 'x')); fetch('/x/7')">Go</button>
    <a id="away" href="/next">Next</a><script>onbeforeunload = (event) => event.preventDefault()</script>`);
  const replayed = await view({ url: app.url, steps: [step("click", "ask"), step("click", "away")] });
  expect([replayed.seen.text, app.requests]).toEqual(["Ordersnull", []]);
  expect(pathsOf(replayed, app)).toEqual([
    "GET /x/7",
    "beforeunload dialog, not accepted",
    'prompt dialog "Name?", not accepted',
  ]);
});

it("blocks a GET that reads as an action on every channel, and no read", async () => {
  const app = await startApp(
    `${SUBJECT}<img src="/img/7/delete"><iframe src="/logout"></iframe><link rel="prefetch" href="/unsubscribe?u=1">
    <script src="/jsonp?action=delete&callback=f"></script><script type="speculationrules">{"prefetch":[{"urls":["/signout"]}]}</script>
    <img src="/icons/delete.svg"><script src="/src/DeleteDialog.js"></script><a id="go" href="/confirm?order=7">Next</a>
    <script>for (const url of ["/api/deleteUser?id=1", "/hop", "/deleted-items"]) fetch(url).catch(() => {})</script>`,
    { "/hop": () => new Response(null, { status: 302, headers: { location: "/orders/7/cancel" } }) },
  );
  const replayed = await view({ url: app.url, steps: [step("click", "go")] });
  expect(app.requests.sort()).toEqual([
    "GET /deleted-items",
    "GET /hop",
    "GET /icons/delete.svg",
    "GET /src/DeleteDialog.js",
  ]);
  const blocked = [
    "/api/deleteUser",
    "/confirm",
    "/img/7/delete",
    "/jsonp",
    "/logout",
    "/orders/7/cancel",
    "/signout",
    "/unsubscribe",
  ];
  expect(pathsOf(replayed, app)).toEqual(blocked.map((path) => `GET ${path}`));
});

it("says why it does not open a comment's own address, unless the developer named it", async () => {
  const app = await startApp("", {
    "/confirm": SUBJECT,
    "/hop": () => new Response(null, { status: 302, headers: { location: "/logout" } }),
  });
  const url = `${app.url}/confirm?order=7`;
  await expect(view({ url })).rejects.toThrow(/not opened.*\/confirm.*reads as an action/);
  await expect(view({ url: `${app.url}/hop` })).rejects.toThrow(/not opened.*\/logout/);
  expect(app.requests).toEqual(["GET /hop"]);
  expect((await view({ url }, "GET /confirm")).seen.text).toBe("Orders");
});

it("loads the code of an in-page confirmation, and blocks the opaque GETs of the action, late ones too", async () => {
  const dialog = `document.body.insertAdjacentHTML("beforeend", '<div role="dialog"><button id="yes">Yes</button></div>');
    yes.onclick = () => { new Image().src = "/i?7"; fetch("/api/orders?page=2"); setTimeout(() => fetch("/x/7"), 200); };`;
  const app = await startApp(
    `${SUBJECT}<button id="bin" onclick="import('/chunk.js'); fetch('/x/1')"><svg class="lucide-trash-2" width="9" height="9"></svg></button>
    <button id="details" onclick="fetch('/api/details')">Details</button><script>fetch("/api/orders")</script>`,
    { "/chunk.js": dialog },
  );
  const replayed = await view({ url: app.url, steps: ["bin", "yes", "details"].map((id) => step("click", id)) });
  expect(app.requests).toEqual(["GET /api/orders", "GET /chunk.js", "GET /api/orders?page=2", "GET /api/details"]);
  expect(pathsOf(replayed, app)).toEqual(["GET /i", "GET /x/1", "GET /x/7"]);
});

it("blocks a step's GET that toggles a record or does something to one, and no read of its parts", async () => {
  const button = (id, label, path) => `<button id="${id}" onclick="fetch('${path}')">${label}</button>`;
  const app = await startApp(
    `${SUBJECT}${button("star", "☆", "/s?6")}${button("go", "Go", "/api/orders/6/ship")}
    ${button("who", "Who", "/api/users/3/profile")}${button("talk", "Talk", "/api/notes/6/comments")}`,
  );
  const replayed = await view({ url: app.url, steps: ["star", "go", "who", "talk"].map((id) => step("click", id)) });
  expect(app.requests).toEqual(["GET /api/users/3/profile", "GET /api/notes/6/comments"]);
  expect(pathsOf(replayed, app)).toEqual(["GET /api/orders/6/ship", "GET /s"]);
});

it("blocks what a page without steps writes as it loads, and keeps its session and its workers alive", async () => {
  const post = (path) => `fetch(location.origin + "${path}", { method: "POST" }).catch(() => {})`;
  const app = await startApp(
    `<form method="post" action="/form" target="inner"></form><iframe name="inner"></iframe><script type="module">
      document.forms[0].submit();
      navigator.sendBeacon("/beacon");
      const inline = URL.createObjectURL(new Blob(['${post("/inline")}.then(() => postMessage("inline"))']));
      const workers = [new Worker("/js/worker.js"), new Worker(inline)];
      URL.revokeObjectURL(inline);
      const words = await Promise.all([
        ...workers.map((worker) => new Promise((done) => (worker.onmessage = ({ data }) => done(data)))),
        navigator.serviceWorker.register("/service.js").then(() => navigator.serviceWorker.ready).then(() => "service"),
        ...["/visits", "/api/auth/refresh", "/__nextjs_server_status"].map((path) => fetch(path, { method: "POST" }).then(() => "", () => "")),
      ]);
      document.body.insertAdjacentHTML("beforeend", '<p id="subject">' + words.join(" "));
    </script>`,
    {
      "/js/worker.js": `"use strict"; importScripts("beside.js"); ${post("/worker")}.then(() => postMessage(word + (function () { return this ? "sloppy" : "" })()))`,
      "/js/beside.js": `var word = "worker"`,
      "/service.js": `oninstall = (event) => event.waitUntil(${post("/service")})`,
    },
  );
  const replayed = await view({ url: app.url });
  expect(replayed.seen.text).toBe("worker inline service");
  expect(app.requests.filter((line) => !line.startsWith("GET"))).toEqual(["POST /api/auth/refresh"]);
  const blocked = ["/beacon", "/form", "/inline", "/service", "/visits", "/worker"];
  expect(pathsOf(replayed, app)).toEqual(blocked.map((path) => `POST ${path}`));
});

it("lets only the server's environment name a read, and tells the agent to ask for that", async () => {
  const app = await startApp(
    `${SUBJECT}<script>for (const path of ["/api/search", "/api/visits"]) fetch(path, { method: "POST" }).catch(() => {})</script>`,
  );
  const { view: viewAsAgent } = await startViewer({ MAPLE_REPLAY_READS: "POST /api/search" });
  const { json, hints } = await viewAsAgent({ url: app.url });
  expect([app.requests, json.blocked]).toEqual([["POST /api/search"], [`POST ${app.url}/api/visits`]]);
  expect(hints.join()).toContain("ask the developer to name it in MAPLE_REPLAY_READS");
});
