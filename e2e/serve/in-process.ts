import { onTestFinished } from "vitest";
import { readServeSettings } from "../../src/config/serve.ts";
import { issueOwnerLink } from "../../src/serve/access/owners.ts";
import { addToken, invite, saveProject } from "../../src/serve/admin.ts";
import { ownerLink } from "../../src/serve/links.ts";
import { startServer } from "../../src/serve/server.ts";
import { openStorage } from "../../src/serve/storage/open.ts";
import { tempDir } from "../support/repo.ts";
import { PREVIEW, visitor } from "./team-server.ts";

/** A team server inside the test's process, which is quicker than the bin. It has the project "shop", and a token. */
export async function serveInProcess(env = {}, { repo, cwd = tempDir() } = {}) {
  const settings = readServeSettings(env);
  const logged = [];
  const log = (level, event, fields) => logged.push({ level, event, ...fields });
  const storage = openStorage(settings, cwd, { serving: true, log });
  const { registry } = storage;
  async function addProject(name, options = {}) {
    await saveProject(registry, name, { origin: [`https://*.${name}.example.com`], ...options });
    return (await addToken(registry, name, "Agent")).secret;
  }
  const token = await addProject("shop", { repo });
  const server = await startServer({ settings, storage, log, host: "127.0.0.1", port: 0 });
  const { origin } = server;
  let stopping;
  const stop = () => (stopping ??= server.stop().then(storage.close));
  onTestFinished(stop);

  async function invitation(project = "shop", options = {}) {
    const { id, secret } = await invite(registry, project, { days: "1", ...options });
    return { id, link: `${origin}/sign-in?invitation=${secret}` };
  }

  /** Somebody who has followed a new invitation to `page`. */
  async function guest({ project = "shop", page = PREVIEW, name, ...options } = {}) {
    const { id, link } = await invitation(project, { page, ...options });
    const open = visitor(origin);
    return { id, link, open, pass: (await open.accept(link, name)).pass };
  }

  /** A visitor who is signed in as an owner. */
  async function owner(name = undefined) {
    const open = visitor(origin);
    await open.becomeOwner(ownerLink(origin, await issueOwnerLink(registry)), name);
    return open;
  }

  return { owner, origin, cwd, storage, registry, logged, token, addProject, invitation, guest, stop };
}
