import { expect, it } from "vitest";
import { startSite, visit } from "../overlay/site.ts";
import { runBin } from "../support/bins.ts";
import { useBrowser } from "../support/browser.ts";
import { listen } from "../support/listen.ts";
import { commentOn } from "./own-app.ts";
import { html, startViewer } from "./viewer.ts";

const newPage = useBrowser();

const STYLE =
  "<style>.dark body { background: oklch(0.15 0 0); color: #eee } body { transition: background 0.2s }</style>";
const SUBJECT = '<p id="subject">Orders</p>';
const DARK = { theme: "dark", language: "en", direction: "ltr" };

/** Comments on a preview after `choose`, and views the comment as an agent on another machine would. */
async function reviewed(script, choose) {
  const body = `${STYLE}${SUBJECT}<button id="toggle">Theme</button><script>const root = document.documentElement; ${script}</script>`;
  const { page, site } = await visit(await newPage(), await startSite(body));
  await choose(page);
  const { context, anchor } = await commentOn(page);
  const { view } = await startViewer();
  return { context, ...(await view(context, { anchor, baseUrl: site.url })) };
}

const storing = (script) => async (page) => {
  await page.evaluate(script);
  await page.reload();
};

it("shows the theme and the language that the reviewer chose, and records nothing else of their storage", async () => {
  const { context, json, hints } = await reviewed(
    `const { state } = JSON.parse(localStorage["shop:settings"] ?? '{"state":{}}');
    root.className = state.theme ?? "";
    if (document.cookie.includes("NEXT_LOCALE=fr") && sessionStorage.i18nextLng === "fr-FR") {
      root.lang = "fr";
      subject.textContent = "Commandes";
    }`,
    storing(`
      localStorage["shop:settings"] = JSON.stringify({ state: { theme: "dark", token: "s3cret" }, version: 0 });
      localStorage.theme = localStorage.token = sessionStorage.locale = "s3cret";
      localStorage["s3cret@example.test:theme"] = "dark";
      sessionStorage.i18nextLng = "fr-FR";
      document.cookie = "NEXT_LOCALE=fr";
      document.cookie = "sid=s3cret"`),
  );
  expect(JSON.stringify(context)).not.toContain("s3cret");
  expect(context).toMatchObject({ colorScheme: "light", shown: { theme: "dark", language: "fr", direction: "ltr" } });
  expect(json).toMatchObject({ found: true, text: "Commandes" });
  expect([json.conditions, json.styles]).toEqual([{ ...DARK, language: "fr" }, {}]);
  expect(hints.join()).not.toContain("where the reviewer's showed");
});

it.each(["light", "dark"])("ends in the theme that a step toggled to, from %s", async (from) => {
  const { json, context } = await reviewed(
    `const draw = () => { subject.textContent = root.className = localStorage.theme ?? "light"; };
    toggle.onclick = () => { localStorage.theme = root.className === "dark" ? "light" : "dark"; draw(); };
    draw();`,
    async (page) => {
      await storing(`localStorage.theme = "${from}"`)(page);
      await page.click("#toggle");
      await page.waitForFunction(() => !document.getAnimations().length);
    },
  );
  expect(context.shown.theme).not.toBe(from);
  expect([json.text, json.conditions.theme, json.styles]).toEqual([context.shown.theme, context.shown.theme, {}]);
});

it("merges the theme over the app's own defaults where a part of its settings would crash it", async () => {
  const { json } = await reviewed(
    `localStorage.settings ??= JSON.stringify({ theme: "light", table: { rows: 5 } });
    const { theme, table } = JSON.parse(localStorage.settings);
    subject.textContent = theme + " " + table.rows;
    root.className = theme;`,
    storing('localStorage.settings = JSON.stringify({ theme: "dark", table: { rows: 9 } })'),
  );
  expect([json.text, json.conditions, json.newErrors]).toEqual(["dark 5", DARK, undefined]);
});

it("asks for what was shown, or sets the root's switch, where the choice is out of reach", async () => {
  const url = await listen((request) => {
    const language = request.headers.get("accept-language").slice(0, 2);
    const dark = request.url.endsWith("/media")
      ? "@media (prefers-color-scheme: dark) { body"
      : '@media all { [data-bs-theme="dark"] body';
    return html(`<html lang="${language}"><style>${dark} { background: #111; color: #eee } }</style>${SUBJECT}`);
  });
  const { view } = await startViewer();
  const shown = { theme: "dark", language: "ar", direction: "rtl" };
  for (const path of ["/media", "/attribute"]) {
    const { json } = await view({ url: url + path, locale: "en-US", shown, styles: { color: "rgb(238, 238, 238)" } });
    expect([json.conditions, json.styles.color]).toEqual([shown, undefined]);
  }
});

it("says where the page differs from the reviewer's, and reports no style that follows from that", async () => {
  const url = await listen(() => html(`<html lang="en"><p id="subject" style="font-size: 20px">Orders</p>`));
  const { view, repo, env } = await startViewer();
  const styles = { color: "rgb(238, 238, 238)", "font-size": "16px" };
  const { id, json, hints } = await view({ url, shown: { ...DARK, language: "fr" }, styles });
  expect(json.conditions).toEqual({ ...DARK, theme: "light", reviewer: { theme: "dark", language: "fr" } });
  expect([json.styles.color, json.styles["font-size"].now]).toEqual([undefined, "20px"]);
  expect(hints.join()).toContain("The page showed light, en where the reviewer's showed dark, fr");
  const { stdout } = await runBin("maple", ["show", id, "--view"], { cwd: repo.dir, env });
  expect(stdout).toContain("conditions: light, en, ltr (the reviewer had dark, fr)");
});

it("sends a preference with the first request, and no other cookie that a comment names", async () => {
  const url = await listen((request) => html(`<p id="subject">${request.headers.get("cookie")}</p>`));
  const { view } = await startViewer();
  const cookies = { lang: "fr", sid: "stolen", theme: "dark; admin=1", session: '{"lang":"fr"}' };
  const preferences = Object.entries(cookies).map(([name, value]) => ({ place: "cookie", name, value }));
  expect((await view({ url, preferences })).json.text).toBe("lang=fr");
});
