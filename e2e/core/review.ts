import { renameSync } from "node:fs";
import { join } from "node:path";
import { localRoute } from "../../src/loopback/route.ts";
import { tempRepo, writeFiles } from "../support/repo.ts";

export const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==",
  "base64",
);

let serial = 0;

/** A comment as a file holds it. */
export const stored = (fields = {}) => ({
  id: `loc_${String(++serial).padStart(12, "0")}`,
  branch: "feature",
  body: "Too close to the edge",
  status: "open",
  createdAt: "2026-03-01T10:00:00.000Z",
  author: { id: "reviewer", name: "Reviewer", provenance: "server" },
  anchor: {},
  context: {},
  ...fields,
});

/** Gives a function that calls a dev server's route in `dir`, with JSON or a PNG, and throws if that is refused. */
export async function localSender(dir, env = {}) {
  const route = await localRoute({ cwd: dir, env });
  return async (method, path, body, type = Buffer.isBuffer(body) ? "image/png" : "application/json") => {
    const init = {
      method,
      body: Buffer.isBuffer(body) ? body : JSON.stringify(body),
      headers: { "content-type": type },
    };
    const response = await route(new Request(`http://localhost/api/maple${path}`, init));
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  };
}

/** A repository with a reviewer, who goes through the real route. `store` writes the file as another program would. */
export async function reviewedRepo(files = {}) {
  const repo = tempRepo(files);
  const send = await localSender(repo.dir);
  return {
    ...repo,
    send,
    file: join(repo.dir, ".maple/feature/comments.json"),
    post: (fields = {}) => send("POST", "/comments", { body: "Too close to the edge", anchor: {}, ...fields }),
    store(comments) {
      const text = JSON.stringify({ version: 1, comments, approvals: [] });
      writeFiles(repo.dir, { ".maple/.gitignore": "*", ".maple/feature/next.json": text });
      renameSync(join(repo.dir, ".maple/feature/next.json"), this.file);
    },
  };
}
