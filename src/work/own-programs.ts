import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";

const beside = (name: string) => () => join(dirname(realpathSync(process.argv[1] ?? "")), name);

/** The programs of the installation that is running, which is the only one known to understand its runs. */
export const OWN_PROGRAMS = {
  maple: beside("maple.js"),
  server: beside("maple-mcp.js"),
  hook: beside("maple-stop-hook.cjs"),
};
