import { join } from "node:path";
import { expect, it } from "vitest";
import { listen } from "../support/listen.ts";
import { tempDir, writeFiles } from "../support/repo.ts";
import { html, startViewer } from "./viewer.ts";

const FORM = '<form><input name="username"><input type="password"><button>Log in</button></form>';

const WALLS = {
  "/client": `<script>setTimeout(() => history.replaceState(null, "", "/signin?next=/client"))</script><p id="subject">Shop`,
  "/hash": '<script>location.hash = "#/login"</script>',
  "/same": FORM,
  "/email-first": '<h1>Welcome back</h1><input type="email"><button>Continue</button>',
  "/sso-button": "<h1>Acme</h1><button>Continue with Google</button>",
  "/french": '<h1>Connexion</h1><input name="email"><button>Suivant</button>',
  "/refused": '<p>Something went wrong</p><script>fetch("/api/orders")</script>',
};

const OPEN = {
  "/newsletter":
    '<header><a href="/login">Sign in</a></header><h1>News</h1><input type="email"><button>Subscribe</button>',
  "/password": '<h1>Settings</h1><input type="password"><input type="password"><button>Save</button>',
  "/login": FORM,
};

const startPages = () =>
  listen((request) => {
    const { pathname } = new URL(request.url);
    if (pathname === "/api/orders") return new Response("", { status: 401 });
    return html({ ...WALLS, ...OPEN }[pathname] ?? "<h1>This link has expired</h1>");
  });

it("names a login wall of every kind, with its cure", async () => {
  const [url, { view }] = await Promise.all([startPages(), startViewer()]);
  for (const path of Object.keys(WALLS)) {
    expect.soft((await view({ url: url + path })).error, path).toMatch(/behind a login.*MAPLE_STORAGE_STATE/);
  }
});

it("takes no open page for a wall, nor the sign-in that the comment is about", async () => {
  const [url, { view }] = await Promise.all([startPages(), startViewer()]);
  for (const path of Object.keys(OPEN)) expect.soft((await view({ url: url + path })).json?.found, path).toBe(false);
  const about = (anchor) => view({ url: `${url}/same` }, { anchor });
  expect((await about({ selector: "button" })).json.found).toBe(true);
  expect((await about({ selector: "#gone", component: "LoginForm" })).json.found).toBe(false);
});

it("names a redacted token as the reason why a page lacks the element", async () => {
  const [url, { view }] = await Promise.all([startPages(), startViewer()]);
  const { json, hints } = await view({ url: `${url}/invite/REDACTED` });
  expect([json.found, hints[0]]).toEqual([false, expect.stringContaining("with REDACTED")]);
  expect(hints.join()).not.toContain("not on the page");
  expect((await view({ url: `${url}/same?token=REDACTED` })).error).toContain("with REDACTED");
});

it("gives cause and cure for a storage state that only the browser refuses", async () => {
  const dir = tempDir();
  const cookies = [{ name: "__Host-sid", value: "s3cret", domain: "127.0.0.1", path: "/app" }];
  writeFiles(dir, { "state.json": JSON.stringify({ cookies }) });
  const [url, { view }] = await Promise.all([
    startPages(),
    startViewer({ MAPLE_STORAGE_STATE: join(dir, "state.json") }),
  ]);
  const { error } = await view({ url });
  expect(error).toMatch(/MAPLE_STORAGE_STATE names .*the browser refuses.*npx playwright open/);
  expect(error).not.toContain("s3cret");
});
