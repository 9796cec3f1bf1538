import { chmodSync } from "node:fs";
import { join } from "node:path";
import { findBrowser, ISOLATING_ARGS } from "../../scripts/browser.js";
import { reviewedRepo } from "../core/review.ts";
import { connectAgent } from "../support/bins.ts";
import { tempDir, writeFiles } from "../support/repo.ts";

/** A browser for replay that reaches only this machine, and notes its process id in the file `BROWSER_PIDS`. */
export function replayEnv() {
  const dir = tempDir();
  const flags = ISOLATING_ARGS.map((flag) => `'${flag}'`).join(" ");
  writeFiles(dir, { browser: `#!/bin/sh\necho $$ >> '${dir}/pids'\nexec '${findBrowser()}' "$@" ${flags}\n` });
  chmodSync(join(dir, "browser"), 0o755);
  return { MAPLE_BROWSER: join(dir, "browser"), BROWSER_PIDS: join(dir, "pids") };
}

export const html = (body, headers = {}) =>
  new Response(`<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">${body}`, {
    headers: { "content-type": "text/html", ...headers },
  });

export const step = (action, id, value) => ({ action, label: id, anchor: { selector: `#${id}` }, value });

/** An agent on a new repository. `view` posts a comment on `#subject`, and views it. */
export async function startViewer(more = {}) {
  const repo = await reviewedRepo({ "app.css": "p {}" });
  const env = { ...replayEnv(), ...more };
  const agent = await connectAgent({ cwd: repo.dir, env });
  async function view(context, { baseUrl, ...fields } = {}) {
    const { id } = await repo.post({ anchor: { selector: "#subject" }, context, commit: repo.head, ...fields });
    return { id, ...(await agent.call("view_comment", { id, baseUrl })) };
  }
  return { repo, env, agent, view };
}
