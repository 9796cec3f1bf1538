import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { PNG } from "pngjs";
import { expect, it, onTestFinished, vi } from "vitest";
import { replayScript } from "#replay-script";
import { closeBrowser, withBrowser } from "../../src/replay/browser.ts";
import { openPage } from "../../src/replay/open.ts";
import { watchSettling } from "../../src/replay/settle.ts";
import { listen } from "../support/listen.ts";
import { html, replayEnv, startViewer, step } from "./viewer.ts";

const FORM = `<style>#menu a { display: none } #menu:hover a { display: block }</style>
<nav id="menu">Menu <a id="link" href="/form">Form</a></nav>
<input id="words" value="old"><input id="day" type="date"><input id="agree" type="checkbox">
<select id="size"><option>S<option>L</select><p id="subject"></p>
<script>
  words.onkeydown = ({ key }) => key === "Enter" && subject.append([
    location.pathname, words.value, day.value, agree.checked, size.value, innerWidth, devicePixelRatio,
    navigator.language, matchMedia("(prefers-color-scheme: dark)").matches].join(" "));
  console.error("Known since line 12 of", location.href);
  console.error("Fresh, with token=abc123");
</script>`;

it("repeats every kind of step under the reviewer's conditions, and names only new errors", async () => {
  const url = await listen(() => html(FORM));
  const { view } = await startViewer();
  const { json, hints } = await view(
    {
      url: "https://preview.test/form",
      startUrl: "https://preview.test/start",
      viewportWidth: 500,
      viewportHeight: 400,
      devicePixelRatio: 2,
      locale: "de-DE",
      colorScheme: "dark",
      consoleErrors: ["Known since line 7 of https://preview.test/start"],
      steps: [
        step("hover", "menu"),
        step("click", "link"),
        step("type", "words", "new"),
        step("type", "password"),
        step("type", "day", "2026-03-01"),
        step("check", "agree", "true"),
        step("select", "size", "L"),
        step("juggle", "words"),
        step("press", "words", "Enter"),
      ],
    },
    { baseUrl: url },
  );
  expect(json.text).toBe("/form new 2026-03-01 true L 500 2 de-DE true");
  expect(json.newErrors).toEqual(["Fresh, with token=REDACTED"]);
  expect(hints.filter((hint) => hint.startsWith("Step"))).toEqual([
    'Step 4 (type "password") was skipped: its value was private.',
    'Step 8 (juggle "words") was skipped: this version does not know it.',
  ]);
});

it("hovers the element if the reviewer did, with no tooltip, and takes a tight line for no overflow", async () => {
  const style = "<style>p { font: 40px/20px serif } p:hover { color: red }</style>";
  const url = await listen(() => html(`${style}<p id="subject" onmouseover="this.append(' tip')">Hi</p>`));
  const { view } = await startViewer();
  const { json } = await view({ url, hovered: true, styles: { color: "rgb(255, 0, 0)" } });
  expect([json.text, json.styles.color, json.overflow]).toEqual(["Hi", undefined, undefined]);
});

it("says which step failed and that the element is gone, and still gives a picture without private parts", async () => {
  const page = `<body style="margin:0"><div data-maple-private id="secret">Salary</div><style>#secret{height:50px}</style>`;
  const url = await listen(() => html(page));
  const { view } = await startViewer();
  const { json, hints, images } = await view({ url, viewportWidth: 1e9, locale: "?", steps: [step("click", "open")] });
  expect(json).toMatchObject({ found: false, failedStep: { number: 1, problem: "it is not on the page" } });
  expect(hints.join()).toMatch(/Step 1 \(click "open"\) failed.*The element is not on the page/);
  const { width, data } = PNG.sync.read(Buffer.from(images[0].data, "base64"));
  expect(width).toBe(1_568);
  // The page is 4,000 wide, so its 50 private rows come to 19, of which the last two blend with what is below.
  expect(new Set(data.subarray(0, width * 4 * 17))).toEqual(new Set([0x88, 255]));
  expect(data[0]).toBe(0x88);
});

it("gives cause and cure for a page that is down, walled or never settles", async () => {
  const url = await listen((request) => {
    const { pathname } = new URL(request.url);
    if (pathname === "/protected") return new Response("No", { status: 401 });
    if (pathname === "/account") return new Response(null, { status: 302, headers: { location: "/sign-in" } });
    if (pathname === "/never") return new Promise(() => {});
    const busy = `<p id="subject">Busy</p><script src="/never" async></script>`;
    return html(pathname === "/sign-in" ? "<input type=password>" : busy, {
      "content-security-policy": "default-src 'self'; img-src data:",
    });
  });
  const { view } = await startViewer();
  expect((await view({ url: "http://nowhere.invalid/" })).error).toMatch(/did not open \(ERR_.*Start the dev server/);
  expect((await view({ url: `${url}/protected` })).error).toMatch(
    /behind a login: it answers 401.*MAPLE_PREVIEW_HEADER/,
  );
  expect((await view({ url: `${url}/account` })).error).toMatch(/leads to .*\/sign-in.*MAPLE_STORAGE_STATE/);
  expect((await view({ url: `${url}/sign-in` })).hints.join()).toContain("set MAPLE_STORAGE_STATE");
  expect((await view({ url }, { baseUrl: "file:///etc" })).error).toContain("not an http(s) address");
  expect((await view({ url: "file:///etc/hostname" })).error).toContain("pass its address as baseUrl");
  const busy = await view({ url });
  expect([busy.json.found, busy.json.newErrors, busy.images.length]).toEqual([true, undefined, 1]);
  expect(busy.hints.join()).toContain(`never settled: ${url}/never had not answered`);
});

it("waits beyond its time for a page whose scripts are still arriving", async () => {
  const LAST = 15;
  const url = await listen(async (request) => {
    const number = Number(new URL(request.url).pathname.slice(1));
    if (!number) return html('<script type="module" src="/1"></script>');
    await sleep(100);
    const code = number < LAST ? `import "/${number + 1}";` : 'document.title = "Started";';
    return new Response(code, { headers: { "content-type": "text/javascript" } });
  });
  onTestFinished(closeBrowser);
  await withBrowser(replayEnv().MAPLE_BROWSER, async (browser) => {
    const page = await browser.newPage();
    await page.addInitScript(replayScript);
    const settle = watchSettling(page);
    await Promise.all([page.waitForRequest(`${url}/3`), page.goto(url, { waitUntil: "commit" })]);
    expect([await settle(0), await page.title()]).toEqual([[], "Started"]);
  });
});

it("says that a page which does not answer may still be compiling", async () => {
  const url = await listen(() => new Promise(() => {}));
  onTestFinished(closeBrowser);
  await withBrowser(replayEnv().MAPLE_BROWSER, async (browser) => {
    const page = await browser.newPage();
    const impatient = { goto: (address, options) => page.goto(address, { ...options, timeout: 200 }) };
    await expect(openPage(impatient, { origin: url }, url, [])).rejects.toMatchObject({ code: "page_slow" });
  });
});

it("names MAPLE_BROWSER when there is no browser, and resolves all the same", async () => {
  const { view, agent } = await startViewer({ MAPLE_BROWSER: "/no/such/browser" });
  const { id, error } = await view({ url: "http://127.0.0.1/" });
  expect(error).toMatch(/MAPLE_BROWSER is "\/no\/such\/browser".*Install one/);
  expect((await agent.call("resolve_comment", { id, sha: "HEAD" })).json.status).toBe("resolved");
});

it("views a protected preview at MAPLE_URL, which says its commit through its route", async () => {
  let commit;
  const url = await listen((request) => {
    if (request.headers.get("x-bypass") !== "yes") return new Response("Sign in", { status: 401 });
    if (request.url.endsWith("/context")) return Response.json({ commit });
    return request.url.endsWith(".js")
      ? new Response("")
      : html('<script src="/api/maple/overlay.js"></script><p id="subject">Hi');
  });
  const settings = { MAPLE_URL: `${url}/api/maple`, MAPLE_PREVIEW_HEADER: "x-bypass: yes" };
  const { view, repo } = await startViewer(settings);
  commit = repo.head;
  repo.commit({ "app.css": "p { color: red }" });
  for (const baseUrl of [undefined, url.replace("127.0.0.1", "localhost")]) {
    const { json, hints } = await view({ url: "https://stranger.test/" }, { baseUrl });
    expect([json.found, json.commit, hints.at(-1)]).toEqual([true, commit, expect.stringContaining("before the fix")]);
  }
});

function isRunning(pid) {
  try {
    // A process that has ended stays in the table until somebody collects it.
    return (
      process.kill(pid, 0) && !(process.platform === "linux" && /\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8")))
    );
  } catch {
    return false;
  }
}
const browsersOf = (env) => readFileSync(env.BROWSER_PIDS, "utf8").trim().split("\n").map(Number);

it.each(["SIGTERM", "SIGKILL"])("keeps one browser warm, which ends with the server on %s", async (signal) => {
  const url = await listen(() => html(`<p id="subject">Hi</p>`));
  const { view, agent, env } = await startViewer();
  await Promise.all([view({ url }), view({ url })]);
  expect(browsersOf(env).map(isRunning)).toEqual([true]);
  process.kill(agent.transport.pid, signal);
  await expect.poll(() => [agent.transport.pid, ...browsersOf(env)].filter((pid) => pid && isRunning(pid))).toEqual([]);
});

it("closes the browser when it has been idle, and starts another when asked", async () => {
  const env = replayEnv();
  await withBrowser(env.MAPLE_BROWSER, async () => {}, 1);
  await vi.waitUntil(() => !isRunning(browsersOf(env)[0]), { timeout: 20_000 });
  expect(await withBrowser(env.MAPLE_BROWSER, async (browser) => browser.isConnected())).toBe(true);
  await closeBrowser();
});
