import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { decideStop } from "../../src/hook/decide.ts";
import { localSender } from "../core/review.ts";
import { tempDir, tempRepo } from "../support/repo.ts";

/** A clone on `web-482`, which is pushed and one commit ahead of `main`, with a dev server's route. */
export async function clonedRepo(env = {}) {
  const repo = tempRepo({ "index.html": "<h1>Orders</h1>\n" }, "main");
  const { git, dir } = repo;
  const origin = tempDir();
  git("init", "--bare", origin);
  git("remote", "add", "origin", origin);
  git("switch", "-c", "web-482");
  const head = repo.commit({ "index.html": "<h1>All orders</h1>\n" });
  git("push", "-u", "origin", "main", "web-482");

  const send = await localSender(dir, env);
  const stop = (more = {}, cwd = dir) => decideStop({ cwd, session: dir }, { ...env, ...more }, "test");

  return {
    ...repo,
    head,
    send,
    stop,
    post: (body, fields = {}) => send("POST", "/comments", { body, anchor: {}, ...fields }),
    /** The words of the comments that hold the hook, having checked that the overlay is shown the same. */
    async holding() {
      const { block = "" } = await stop();
      const words = [...block.matchAll(/^\d+\. .* — (.*)$/gm)].map(([, body]) => body).sort();
      const { comments } = await send("GET", "/comments?status=open");
      expect(comments.map(({ body }) => body).sort()).toEqual(words);
      return words;
    },
  };
}

/** The variables of a job that a comment on this pull request started. */
export function commentJob(number, issue = { number, pull_request: {} }) {
  const file = join(tempDir(), "event.json");
  writeFileSync(file, JSON.stringify({ action: "created", issue }));
  return { GITHUB_EVENT_NAME: "issue_comment", GITHUB_EVENT_PATH: file, GITHUB_REF: "refs/heads/main" };
}
