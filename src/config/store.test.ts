import { expect, it } from "vitest";
import { readServeSettings } from "./serve.ts";
import { chooseStore, readStoreSettings } from "./store.ts";

const GITHUB = { MAPLE_GITHUB_OWNER: "acme", MAPLE_GITHUB_REPO: "shop", GITHUB_TOKEN: "token" };
const PROGRAMS = ["mcp", "plugin-mcp", "hook", "cli"];

it.each([
  [{}, "file"],
  [GITHUB, "github"],
  [{ ...GITHUB, MAPLE_STORE: "file" }, "file"],
  [{ ...GITHUB, MAPLE_STORE: "server", MAPLE_URL: "https://maple.example.com", MAPLE_TOKEN: "token" }, "server"],
])("gives every program the same store for %o", (env, kind) => {
  expect(PROGRAMS.map((program) => readStoreSettings(env, program).kind)).toEqual(PROGRAMS.map(() => kind));
});

it("takes a lone token for GitHub only in the MCP server that an agent's settings start", () => {
  const env = { GITHUB_TOKEN: "token" };
  expect(() => readStoreSettings(env, "mcp")).toThrow(/MAPLE_GITHUB_OWNER is not set.*MAPLE_STORE=file/);
  expect(PROGRAMS.slice(1).map((program) => readStoreSettings(env, program).kind)).toEqual(["file", "file", "file"]);
  expect(chooseStore(env)).toBeUndefined();
});

it.each([
  [{}, { github: true, database: false }],
  [{ DATABASE_URL: "postgres://db/maple" }, { github: false, database: true }],
  [
    { DATABASE_URL: "postgres://db/maple", MAPLE_STORE: "github" },
    { github: true, database: true },
  ],
  [
    { DATABASE_URL: "postgres://db/maple", MAPLE_STORE: "file" },
    { github: false, database: false },
  ],
  [{ MAPLE_STORE: "server" }, { github: false, database: false }],
])("has a team server with GitHub's variables and %o use %o", (env, used) => {
  const { ledger, databaseUrl } = readServeSettings({ ...GITHUB, ...env });
  expect({ github: Boolean(ledger), database: Boolean(databaseUrl) }).toEqual(used);
});
