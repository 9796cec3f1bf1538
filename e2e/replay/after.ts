import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { expect } from "vitest";
import { localRoute } from "../../src/loopback/route.ts";
import { listen } from "../support/listen.ts";
import { html } from "./viewer.ts";

export const WINDOW = { viewportWidth: 300, viewportHeight: 200 };
export const SCREENSHOT = PNG.sync.write(new PNG({ width: 4, height: 4 }));

/** The whole of an app whose page has one colour, by which a picture tells which version it shows. */
export const painted = (colour) => ({ "app.css": `html { background: ${colour} }` });

export function colourOf(bytes) {
  const [red, green, blue] = PNG.sync.read(Buffer.from(bytes)).data;
  return { "255,0,0": "red", "0,0,255": "blue", "255,255,255": "white" }[[red, green, blue].join()];
}

/** A dev server for such an app, with Maple's route. Set `beforePage` to act while a replay is opening the page. */
export async function startDevServer(dir, { hasRoute = true } = {}) {
  const route = hasRoute && (await localRoute({ cwd: dir, env: {} }));
  const server = { pages: 0, more: "", beforePage: undefined };
  server.url = await listen(async (request) => {
    const { pathname } = new URL(request.url);
    if (pathname.endsWith(".js")) return new Response("", { headers: { "content-type": "text/javascript" } });
    if (pathname.startsWith("/api/maple")) return route ? route(request) : new Response("", { status: 404 });
    server.pages++;
    const css = readFileSync(join(dir, "app.css"), "utf8");
    await server.beforePage?.();
    const overlay = route ? '<script src="/api/maple/overlay.js"></script>' : "";
    return html(`${server.more}${overlay}<style>${css}</style><p id="subject" style="margin: 50px">Hi</p>`);
  });
  return server;
}

/** Posts a comment with a screenshot through a local route. */
export async function postWithScreenshot(repo, context, screenshot = SCREENSHOT) {
  const attachments = screenshot && [
    { ...(await repo.send("POST", "/media", screenshot, "image/png")), source: "capture" },
  ];
  const fields = { anchor: { selector: "#subject" }, context: { ...WINDOW, ...context }, commit: repo.head };
  return repo.post({ ...fields, ...(attachments && { attachments }) });
}

export function keptFiles({ dir }) {
  const folder = join(dir, ".git/maple-views");
  return existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
}

export const keptPictures = (repo) =>
  keptFiles(repo).filter((file) => readFileSync(file, "utf8").includes('"picture"'));

const running = () => execFileSync("ps", ["-A", "-ww", "-o", "pid=,stat=,args="], { encoding: "utf8" }).split("\n");

/** Waits until the process that attaches a comment's picture has ended. Gives the ids of the browsers so far. */
export async function lateWorkDone(id, { BROWSER_PIDS }) {
  const isAtWork = () => running().some((line) => line.includes("attach-after-picture") && line.includes(id));
  await expect.poll(isAtWork, { timeout: 60_000, interval: 100 }).toBe(false);
  return existsSync(BROWSER_PIDS) ? readFileSync(BROWSER_PIDS, "utf8").trim().split("\n") : [];
}

export const areAnyRunning = (pids) =>
  running().some((line) => {
    const [pid, state] = line.trim().split(/\s+/);
    return pids.includes(pid) && !state.startsWith("Z");
  });
