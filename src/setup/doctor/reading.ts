import type { ProjectSettings } from "../../config/settings.ts";
import { readSettings } from "../../config/settings.ts";
import type { MapleProgram } from "../../config/store.ts";
import { readStoreSettings } from "../../config/store.ts";
import type { Env } from "../../config/variables.ts";
import { broken, brokenBy, type Finding } from "../finding.ts";

/** The variables of the server, the hook or the shell, and what they come to. */
export interface ProgramSettings {
  env: Env;
  reader: MapleProgram;
  settings: ProjectSettings;
}

/** Also the forms that start-up takes for real values: a part of a value, or `$NAME` with no braces. */
function findUnexpanded(env: Env): Finding | undefined {
  for (const [name, value = ""] of Object.entries(env)) {
    const literal = /^(MAPLE_|GITHUB_TOKEN$)/.test(name) && /\$\{[\w:-]+\}|^\$[A-Z_]+$/.exec(value)?.[0];
    if (!literal) continue;
    return broken(
      "unexpanded_variable",
      `${name} arrives with the literal text ${literal} in it.`,
      "Export that variable in the shell that starts your agent. If it is exported, the agent does not know this way of naming it.",
    );
  }
  return undefined;
}

function settingsOf(env: Env, reader: MapleProgram): ProjectSettings {
  if (reader !== "hook") return readSettings(env, reader);
  // The hook only reads, so nothing but its store's variables can be wrong.
  return { store: readStoreSettings(env, reader), previewRoute: undefined, gateApp: undefined, requireApproval: false };
}

export function readVariables(env: Env, reader: MapleProgram): ProgramSettings | Finding {
  try {
    return findUnexpanded(env) ?? { env, reader, settings: settingsOf(env, reader) };
  } catch (error) {
    return brokenBy(error);
  }
}

/** Two readings that have the same name for their store see the same comments. */
export function storeName({ settings: { store }, env }: ProgramSettings): string {
  if (store.kind === "file") return "the files in .maple";
  if (store.kind === "server") return `the team server at ${new URL(store.url).host}`;
  const host = store.apiUrl ? new URL(store.apiUrl).host.replace(/^api\.github\.com$/, "GitHub") : "GitHub";
  const trusting = env.MAPLE_TRUSTED_AUTHORS ? `, also trusting ${env.MAPLE_TRUSTED_AUTHORS}` : "";
  return `${`${store.owner}/${store.repo}`.toLowerCase()} on ${host}${trusting}`;
}
