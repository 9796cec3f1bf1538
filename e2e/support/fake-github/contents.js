import { createHash } from "node:crypto";
import { canPush, reach, refusal } from "./access.js";

const R = "/repos/:owner/:repo";
const shaOf = (bytes) => createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
const encoded = (bytes) => ({ encoding: "base64", content: bytes.toString("base64").replace(/.{60}/g, "$&\n") });

export function contentRoutes(api, github) {
  api.put(`${R}/contents/:path{.+}`, async (c) => {
    const { files } = reach(c, github, "contents", "write");
    if (!canPush(c, github)) throw refusal(404, "Not Found");
    const { message, content, sha } = await c.req.json();
    const path = c.req.param("path");
    if (!message) throw refusal(422, 'Invalid request.\n\n"message" wasn\'t supplied.');
    if (files.has(path) && !sha) throw refusal(422, 'Invalid request.\n\n"sha" wasn\'t supplied.');
    if (files.has(path) && sha !== shaOf(files.get(path))) throw refusal(409, `${path} does not match ${sha}`);
    files.set(path, Buffer.from(content, "base64"));
    return c.json({ content: { path, sha: shaOf(files.get(path)) } }, 201);
  });

  api.delete(`${R}/contents/:path{.+}`, async (c) => {
    const { files } = reach(c, github, "contents", "write");
    const path = c.req.param("path");
    if (!canPush(c, github) || !files.has(path)) throw refusal(404, "Not Found");
    const { message, sha } = await c.req.json();
    if (!message || !sha) throw refusal(422, `Invalid request.\n\n"${message ? "sha" : "message"}" wasn't supplied.`);
    if (sha !== shaOf(files.get(path))) throw refusal(409, `${path} does not match ${sha}`);
    files.delete(path);
    return c.json({ content: null });
  });

  api.get(`${R}/contents/:path{.+}`, (c) => {
    const bytes = reach(c, github, "contents").files.get(c.req.param("path"));
    if (!bytes) throw refusal(404, "Not Found");
    const content = bytes.length > 1024 * 1024 ? { encoding: "none", content: "" } : encoded(bytes);
    return c.json({ type: "file", sha: shaOf(bytes), size: bytes.length, ...content });
  });

  api.get(`${R}/git/blobs/:sha`, (c) => {
    const bytes = [...reach(c, github, "contents").files.values()].find((each) => shaOf(each) === c.req.param("sha"));
    if (!bytes) throw refusal(404, "Not Found");
    return c.json({ sha: shaOf(bytes), size: bytes.length, ...encoded(bytes) });
  });
}
