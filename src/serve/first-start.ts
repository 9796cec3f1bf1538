import type { ServeSettings } from "../config/serve.ts";
import { invite, saveProject } from "./admin.ts";
import type { Registry } from "./storage/registry.ts";
import { DEFAULT_PROJECT } from "./storage/storage.ts";

/**
 * A server that nobody has configured makes a project for previews on this machine, and gives an invitation to it.
 * One that is deployed gives none, because what it prints ends up in logs.
 */
export async function inviteOwner(settings: ServeSettings, registry: Registry): Promise<string | undefined> {
  if (settings.publicOrigin || settings.databaseUrl) return undefined;
  const repo = settings.ledger?.repository;
  if ((await registry.list("project")).length === 0 && (repo || !settings.ledger)) {
    await saveProject(registry, DEFAULT_PROJECT, { origin: ["http://localhost:*", "http://127.0.0.1:*"], repo });
  }
  if (!(await registry.get("project", DEFAULT_PROJECT))) return undefined;
  return (await invite(registry, DEFAULT_PROJECT, { days: "7" })).secret;
}
