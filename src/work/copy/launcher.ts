import { pathToFileURL } from "node:url";
import { OWN_PROGRAMS } from "../own-programs.ts";
import { RUN_VARIABLE, type WorkRun } from "../run/run-file.ts";

/**
 * Takes the place of the project's launcher in the copy. That one looks for Maple among files which the agent can
 * write, and a hook runs outside the sandbox. This one also sets the run's variables, which a client may withhold.
 */
export function launcherOfCopy(run: WorkRun): string {
  return `// Written by "maple work" for one run. It is never committed.
Object.assign(process.env, ${JSON.stringify({ ...run.variables, [RUN_VARIABLE]: run.folder })});
const [name, ...args] = process.argv.slice(require.main === module ? 2 : 1);
const isServer = name === "maple-mcp";
const file = isServer ? ${JSON.stringify(OWN_PROGRAMS.server())} : ${JSON.stringify(OWN_PROGRAMS.hook())};
process.argv = [process.execPath, file, ...(isServer ? [] : args.filter((arg) => !/^\\w+=/.test(arg)))];
if (isServer) import(${JSON.stringify(pathToFileURL(OWN_PROGRAMS.server()).href)});
else module.require(file);
`;
}
