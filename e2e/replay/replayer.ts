import { afterAll, beforeAll } from "vitest";
import { launchBrowser } from "../../scripts/browser.js";
import { replayReads } from "../../src/config/replay-reads.ts";
import { replayFaithfully } from "../../src/replay/faithful.ts";
import { scriptOf } from "../capture/harness.ts";
import { listen } from "../support/listen.ts";
import { html } from "./viewer.ts";

/** Records and replays in one Chromium, with no agent or store between the two. */
export function useReplayer() {
  let browser;
  let recorder;
  beforeAll(async () => {
    [browser, recorder] = await Promise.all([launchBrowser(), scriptOf("e2e/capture/in-page.ts", "capture")]);
  });
  afterAll(() => browser?.close());

  return {
    /** The context of a comment that a reviewer writes on `#subject` after `act`. */
    async record(url, act) {
      const page = await browser.newPage();
      await page.addInitScript(`${recorder};globalThis.capture = capture`);
      page.on("dialog", (dialog) => dialog.accept());
      await page.goto(url);
      await act(page);
      const context = await page.evaluate(() => JSON.stringify(capture.context(document.querySelector("#subject"))));
      await page.close();
      return JSON.parse(context);
    },
    view: (context, reads = "") =>
      replayFaithfully(browser, {
        suggestions: [],
        target: { origin: new URL(context.url).origin, local: true, getsSecrets: true },
        anchor: { selector: "#subject" },
        context,
        headers: {},
        reads: replayReads({ MAPLE_REPLAY_READS: reads }),
        signal: new AbortController().signal,
        progress() {},
        async checkApp() {},
      }),
  };
}

/** Serves `site.body` at `/`, and `files` by path. `site.requests` lists every request but those for `/`. */
export async function startApp(body, files = {}) {
  const site = { body, requests: [], url: "" };
  site.url = await listen((request) => {
    const { pathname, search } = new URL(request.url);
    if (pathname === "/" && request.method === "GET") return html(site.body);
    site.requests.push(`${request.method} ${pathname}${search}`);
    const file = files[pathname];
    if (typeof file === "function") return file(request);
    return pathname.endsWith(".js")
      ? new Response(file, { headers: { "content-type": "text/javascript" } })
      : html(file ?? "");
  });
  return site;
}
