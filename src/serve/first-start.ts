import type { ServeSettings } from "../config/serve.ts";
import { issueOwnerLink, listOwners, removeStartLinks } from "./access/owners.ts";
import { saveProject } from "./admin.ts";
import type { Registry } from "./storage/registry.ts";
import { DEFAULT_PROJECT } from "./storage/storage.ts";

/** Servers that share a database may start together, and whoever deploys them reads the link of any one. */
const TOGETHER_MS = 60_000;

/** A server that nobody has configured makes a project for previews on this machine. */
async function addDefaultProject({ ledger }: ServeSettings, registry: Registry): Promise<void> {
  if (ledger && !ledger.repository) return;
  const origin = ["http://localhost:*", "http://127.0.0.1:*"];
  await saveProject(registry, DEFAULT_PROJECT, { origin, repo: ledger?.repository });
}

/**
 * Notes the server's address, and gives the secret of an owner's link while it has no owner. A deployed server that is
 * in use gives none, because what it prints ends up in logs.
 */
export async function prepareStart(settings: ServeSettings, registry: Registry, origin: string) {
  const isFirst = !(await registry.get("address", "latest"));
  await registry.put("address", { id: "latest", origin });
  const isEmpty = (await registry.list("project")).length === 0;
  if (isFirst && isEmpty && !settings.publicOrigin && !settings.databaseUrl)
    await addDefaultProject(settings, registry);
  await removeStartLinks(registry, settings.databaseUrl ? TOGETHER_MS : 0);
  if (settings.publicOrigin && !isFirst && !isEmpty) return undefined;
  return (await listOwners(registry)).length > 0 ? undefined : issueOwnerLink(registry, { isFromStart: true });
}
