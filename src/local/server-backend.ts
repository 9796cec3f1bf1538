import type { ServerSettings } from "../config/settings.ts";
import { MapleError } from "../review/error.ts";
import type { Backend } from "./backend.ts";
import type { Workspace } from "./workspace.ts";

export function serverBackend(settings: ServerSettings, _workspace: Workspace): Backend {
  throw new MapleError("store_missing", {
    problem: `This build has no ${settings.kind} store.`,
    fix: "Set MAPLE_STORE=file.",
  });
}
