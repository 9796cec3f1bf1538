import { randomUUID } from "node:crypto";
import { readFileSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { overlayOf, startSite, visit } from "../overlay/site.ts";
import { runBin, startBin } from "../support/bins.ts";
import { useBrowser } from "../support/browser.ts";
import { listen } from "../support/listen.ts";
import { commentOn, startOwnApp } from "./own-app.ts";
import { html } from "./viewer.ts";

const newPage = useBrowser();

/** As Firebase keeps its user. */
const DATABASE = `const inStore = (use) => new Promise((resolve) => {
  const opening = indexedDB.open("firebaseLocalStorageDb", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("firebaseLocalStorage", { keyPath: "fbase_key" });
  opening.onsuccess = () => {
    const request = use(opening.result.transaction("firebaseLocalStorage", "readwrite").objectStore("firebaseLocalStorage"));
    request.onsuccess = () => resolve(request.result);
  };
});`;

/** An app that shows its orders only if the token is in every place where a login can be. */
async function startStrictApp() {
  const token = `fake-${randomUUID()}`;
  const api = await listen((request) => {
    const { pathname, searchParams } = new URL(request.url);
    if (pathname === "/backend/login") {
      const cookies = [
        `sid=${token}; Path=/; HttpOnly`,
        `scoped=${token}; Path=/backend/me; HttpOnly`,
        `plain=${token}; Path=/`,
      ];
      return Response.json(token, { headers: cookies.map((cookie) => ["set-cookie", cookie]) });
    }
    const cookies = request.headers.get("cookie") ?? "";
    const has = ["sid", "scoped", "plain"].every((name) => cookies.includes(`${name}=${token}`));
    return Response.json(has && Number(searchParams.get("places")) === 4 ? "Ada" : null);
  });
  const app = await startOwnApp(
    `${DATABASE}
    async function start() {
      const stored = await inStore((store) => store.get("firebase:authUser"));
      const held = [localStorage.token, sessionStorage.token, stored?.value.token, /plain=([^;]*)/.exec(document.cookie)?.[1]];
      if (document.cookie.includes("sid=")) throw new Error("The session is no longer HttpOnly");
      const name = await (await fetch("/backend/me?places=" + held.filter(Boolean).length)).json();
      history.replaceState(null, "", name ? "/orders" : "/login");
      if (name) console.error("Signed in with", localStorage.token);
      show(name);
      document.querySelector("#go")?.addEventListener("click", async () => {
        const token = await (await fetch("/backend/login", { method: "POST" })).json();
        localStorage.token = sessionStorage.token = token;
        await inStore((store) => store.put({ fbase_key: "firebase:authUser", value: { token } }));
        start();
      });
    }
    start();`,
    api,
  );
  const page = await newPage();
  await page.goto(app.url);
  await page.fill("#mail", "ada@example.test");
  await page.fill("#password", "plainly-fake");
  await page.click("#go");
  await page.locator("#subject").waitFor();
  return { app, page, token };
}

it("replays the owner's comment with their login, wherever the app keeps it, and gives none of it out", async () => {
  const { app, page, token } = await startStrictApp();
  const id = await app.comment(page);
  const viewed = await app.view(id);
  expect(viewed.json).toMatchObject({ found: true, text: "Orders of Ada" });
  expect(viewed.json.failedStep).toBeUndefined();
  expect(JSON.stringify(viewed)).not.toContain(token);

  const [file] = app.kept();
  expect([app.folder, file].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
  expect(readFileSync(file, "utf8")).toContain(token);
  for (const path of ["/api/maple/login", "/api/maple/me", `/@fs${file}`]) {
    expect(await (await fetch(app.url + path)).text()).not.toContain(token);
  }
  expect(app.output()).not.toContain(token);

  await app.agent.call("resolve_comment", { id, sha: "HEAD" });
  expect(app.kept()).toEqual([]);
  await page.reload();
  const second = await app.comment(page);
  await page.evaluate((id) => fetch(`/api/maple/comments/${id}`, { method: "DELETE" }), second);
  expect(app.kept()).toEqual([]);
});

it("follows the app to another port or name, and gives the login to no other app or author", async () => {
  const { app, page } = await startStrictApp();
  const id = await app.comment(page);
  const cookies = [];
  const other = await listen((request) => {
    cookies.push(request.headers.get("cookie"));
    return html("<h1>Sign in</h1><input type=password>");
  });
  expect((await app.view(id, other)).error).toMatch(/behind a login.*goes only to the app that was at/);
  expect(new Set(cookies)).toEqual(new Set([null]));

  await page.close();
  await app.stop();
  const again = await app.start();
  expect((await app.view(id, again.url.replace("127.0.0.1", "localhost"))).json.text).toBe("Orders of Ada");

  const headers = { "content-type": "application/json" };
  const body = JSON.stringify({
    body: "Fix",
    anchor: { selector: "#subject" },
    context: { url: `${again.url}/orders` },
  });
  const bare = await (await fetch(`${again.url}/api/maple/comments`, { method: "POST", headers, body })).json();
  expect((await app.view(bare.id)).error).toContain("behind a login");
});

it("removes a login when it expires, though the dev server and the agent have ended", async () => {
  const app = await startOwnApp('localStorage.token = "fake"; show("Ada")', "http://127.0.0.1:1");
  const page = await newPage();
  await page.goto(app.url);
  await app.comment(page);
  await expect.poll(() => statSync(join(app.folder, "reaper"), { throwIfNoEntry: false })).toBeDefined();
  await Promise.all([app.stop(), app.agent.client.close()]);
  const longAgo = new Date(Date.now() - 5 * 3_600_000);
  utimesSync(app.kept()[0], longAgo, longAgo);
  await expect.poll(app.kept).toEqual([]);
  await expect.poll(() => statSync(join(app.folder, "reaper"), { throwIfNoEntry: false })).toBeUndefined();
});

/** A backend whose refresh tokens work once. To use one twice ends the session. */
async function startRotatingApp({ keepsAccess }) {
  const session = { refresh: `fake-${randomUUID()}`, access: undefined, renewals: 0 };
  const api = await listen(async (request) => {
    if (request.method === "GET") {
      return request.headers.get("authorization") === session.access
        ? Response.json("Ada")
        : Response.json(null, { status: 401 });
    }
    if ((await request.json()).refresh_token !== session.refresh) {
      Object.assign(session, { refresh: undefined, access: undefined });
      return Response.json({}, { status: 401 });
    }
    Object.assign(session, {
      refresh: `fake-${randomUUID()}`,
      access: `fake-${randomUUID()}`,
      renewals: session.renewals + 1,
    });
    return Response.json(session);
  });
  const app = await startOwnApp(
    `const body = JSON.stringify({ refresh_token: localStorage.refresh });
    const renewed = await fetch("/backend/auth/refresh", { method: "POST", body }).then((answer) => answer.json(), () => ({}));
    if (renewed.refresh) localStorage.refresh = renewed.refresh;
    if (renewed.access && ${keepsAccess}) localStorage.access = renewed.access;
    const answer = await fetch("/backend/me", { headers: { authorization: renewed.access ?? localStorage.access } });
    show(await answer.json());`,
    api,
  );
  const page = await newPage();
  await page.addInitScript((token) => {
    localStorage.refresh ??= token;
  }, session.refresh);
  await page.goto(app.url);
  await page.locator("#subject").waitFor();
  return { app, page, session };
}

it("leaves the refresh token to the developer's tab while the page works without it", async () => {
  const { app, page, session } = await startRotatingApp({ keepsAccess: true });
  const id = await app.comment(page);
  for (const _ of [1, 2]) expect((await app.view(id)).json.text).toBe("Orders of Ada");
  expect(session.renewals).toBe(1);
  await page.reload();
  expect(await page.locator("#subject").innerText()).toBe("Orders of Ada");
});

it("follows a token that the tab and the replays exchange in turn, for every comment that holds it", async () => {
  const { app, page, session } = await startRotatingApp({ keepsAccess: false });
  const ids = [await app.comment(page), await app.comment(page)];
  await page.reload();
  await overlayOf(page).button("2 comments here").waitFor();
  await expect.poll(() => app.kept().every((file) => readFileSync(file, "utf8").includes(session.refresh))).toBe(true);
  for (const id of [...ids, ids[0]]) {
    const { json, hints } = await app.view(id);
    expect([json.text, hints.join()]).toEqual(["Orders of Ada", expect.stringContaining("must sign in again")]);
  }
});

it("takes back what the reviewer's steps stored, before it repeats them", async () => {
  const app = await startOwnApp(
    `const draw = () => {
      show(localStorage.token && "Ada, " + (localStorage.folded ?? "open"));
      main.insertAdjacentHTML("beforeend", '<button id="fold">Fold</button>' + (localStorage.seen ? "" : '<button id="hide">Dismiss</button>'));
    };
    main.onclick = ({ target }) => {
      if (target.id === "hide") localStorage.seen = "yes";
      if (target.id === "fold") localStorage.folded = localStorage.folded === "folded" ? "open" : "folded";
      draw();
    };
    draw();`,
    "http://127.0.0.1:1",
  );
  const page = await newPage();
  await page.addInitScript('localStorage.token = "fake"');
  await page.goto(app.url);
  for (const button of ["#fold", "#hide"]) {
    await page.click(button);
    const { json } = await app.view(await app.comment(page));
    expect([json.text, json.failedStep]).toEqual(["Orders of Ada, folded", undefined]);
  }
});

it("keeps a login under `maple review`, with a cookie that only the page's path gets", async () => {
  const token = `fake-${randomUUID()}`;
  const site = await listen((request) => {
    if (request.url.endsWith("/enter")) {
      return new Response(null, {
        status: 302,
        headers: { location: "/app/", "set-cookie": `sid=${token}; Path=/app; HttpOnly` },
      });
    }
    return html(
      request.headers.get("cookie")?.includes(token)
        ? '<p id="subject">Orders</p>'
        : "<h1>Sign in</h1><input type=password>",
    );
  });
  const app = await startOwnApp("", site);
  const review = startBin("maple", ["review", site, "--no-open"], { cwd: app.repo.dir, env: app.env });
  const page = await newPage();
  const [, url] = await review.printed(new RegExp(`(?!${site})(http://127\\.0\\.0\\.1:\\d+)`));
  await page.goto(`${url}/enter`);
  const id = await app.comment(page);
  expect((await app.view(id)).json.text).toBe("Orders");
  await runBin("maple", ["resolve", id, "--sha", "HEAD"], { cwd: app.repo.dir, env: app.env });
  expect(app.kept()).toEqual([]);
});

it("gives the browser's state to no route but a local one", async () => {
  const { page, site } = await visit(
    await newPage(),
    await startSite('<p id="subject">Hi</p><script>localStorage.token = "fake"</script>'),
  );
  await commentOn(page);
  await overlayOf(page).pin(1).waitFor();
  expect(site.requests.filter((line) => /login|give-/.test(line))).toEqual([]);
});
