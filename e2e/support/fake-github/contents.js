import { canPush, reach, refusal } from "./access.js";

const R = "/repos/:owner/:repo";
export const encoded = (bytes) => ({ encoding: "base64", content: bytes.toString("base64").replace(/.{60}/g, "$&\n") });

export function contentRoutes(api, github) {
  api.put(`${R}/contents/:path{.+}`, async (c) => {
    const { git } = reach(c, github, "contents", "write");
    if (!canPush(c, github)) throw refusal(404, "Not Found");
    const { message, content, sha } = await c.req.json();
    const path = c.req.param("path");
    const old = git.filesOf(git.resolve()).get(path);
    if (!message) throw refusal(422, 'Invalid request.\n\n"message" wasn\'t supplied.');
    if (old && !sha) throw refusal(422, 'Invalid request.\n\n"sha" wasn\'t supplied.');
    if (old && sha !== old) throw refusal(409, `${path} does not match ${sha}`);
    git.commitFile(message, path, Buffer.from(content, "base64"));
    return c.json({ content: { path, sha: git.filesOf(git.resolve()).get(path) } }, 201);
  });

  api.delete(`${R}/contents/:path{.+}`, async (c) => {
    const { git } = reach(c, github, "contents", "write");
    const { message, sha } = await c.req.json();
    const path = c.req.param("path");
    const old = git.filesOf(git.resolve()).get(path);
    if (!canPush(c, github) || !old) throw refusal(404, "Not Found");
    if (!message || !sha) throw refusal(422, `Invalid request.\n\n"${message ? "sha" : "message"}" wasn't supplied.`);
    if (sha !== old) throw refusal(409, `${path} does not match ${sha}`);
    git.commitFile(message, path);
    return c.json({ content: null });
  });

  api.get(`${R}/contents/:path{.+}`, (c) => {
    const { git } = reach(c, github, "contents");
    const sha = git.filesOf(git.resolve(c.req.query("ref"))).get(c.req.param("path"));
    if (!sha) throw refusal(404, "Not Found");
    const bytes = git.blobs.get(sha);
    const content = bytes.length > 1024 * 1024 ? { encoding: "none", content: "" } : encoded(bytes);
    return c.json({ type: "file", sha, size: bytes.length, ...content });
  });
}
