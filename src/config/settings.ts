import { MapleError } from "../review/error.ts";
import { type MapleProgram, readStoreSettings, type StoreSettings } from "./store.ts";
import { type Env, urlVariable, variable } from "./variables.ts";

/** The settings of whatever changes a review from a developer's machine. The Stop hook only reads, and needs `store`. */
export interface ProjectSettings {
  store: StoreSettings;
  /** `MAPLE_URL`, where it is a preview's route and not the team server's. It may hold `{branch}`. */
  previewRoute: string | undefined;
  /** `MAPLE_GATE_TOKEN`, and the App that it is from. */
  gateApp: { token: string; appId: string | undefined } | undefined;
  requireApproval: boolean;
}

export function requiresApproval(env: Env): boolean {
  const value = variable(env, "MAPLE_REQUIRE_APPROVAL") ?? "false";
  if (value === "true" || value === "false") return value === "true";
  // Taking it for false would let merges through that were meant to wait.
  throw new MapleError("bad_require_approval", {
    problem: `MAPLE_REQUIRE_APPROVAL is ${JSON.stringify(value)}, which is neither true nor false.`,
    fix: "Set it to true to make the gate wait for an approval, or to false.",
  });
}

export function readSettings(env: Env, program: MapleProgram): ProjectSettings {
  const store = readStoreSettings(env, program);
  // Also those that are used only later, so that a bad one shows now and not in the middle of a task.
  for (const name of Object.keys(env)) if (name.startsWith("MAPLE_")) variable(env, name);

  const token = variable(env, "MAPLE_GATE_TOKEN");
  if (token && variable(env, "MAPLE_URL")) {
    throw new MapleError("two_gate_publishers", {
      problem: "MAPLE_URL and MAPLE_GATE_TOKEN are both set, and only one may publish the gate.",
      fix: "Keep MAPLE_URL on a developer's machine, and MAPLE_GATE_TOKEN in CI.",
    });
  }
  return {
    store,
    previewRoute: store.kind === "server" ? undefined : urlVariable(env, "MAPLE_URL"),
    gateApp: token ? { token, appId: variable(env, "MAPLE_GATE_APP_ID") } : undefined,
    requireApproval: requiresApproval(env),
  };
}
