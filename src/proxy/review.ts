import { isAbsolute, relative } from "node:path";
import type { Env } from "../config/variables.ts";
import { listen } from "../loopback/listen.ts";
import { pairedRoute } from "../loopback/paired-route.ts";
import { sourceRoot } from "../plugins/source-file.ts";
import { assertBranch } from "../review/branch-name.ts";
import { MapleError } from "../review/error.ts";
import { isLoopbackHost } from "../review/hosts.ts";
import { folderContent } from "./folder.ts";
import { createProxy, listenFor } from "./server.ts";
import { siteContent } from "./site.ts";
import type { ReviewTarget } from "./target.ts";

interface Options {
  cwd: string;
  env: Env;
  port?: number | undefined;
  branch?: string | undefined;
}

/** Tags name files as an agent working in `cwd` finds them, or else from the folder's own repository. */
function rootFor(folder: string, cwd: string): string {
  const root = sourceRoot(cwd);
  const path = relative(root, folder);
  return isAbsolute(path) || /^\.\.([\\/]|$)/.test(path) ? sourceRoot(folder) : root;
}

/** Serves the target with the overlay and the route, on loopback, and gives the address to open. */
export async function startReview(target: ReviewTarget, { cwd, env, port, branch }: Options): Promise<string> {
  const site = "site" in target ? target.site : undefined;
  const isLocal = !site || isLoopbackHost(site.hostname);
  if (site && isLocal && port === Number(site.port || (site.protocol === "https:" ? 443 : 80))) {
    throw new MapleError("same_port", {
      problem: `Port ${port} is the site's own, so Maple would be in front of itself.`,
      fix: "Choose another with --listen, or leave that out.",
    });
  }
  if (branch !== undefined) assertBranch(branch);

  // The command's standard output is its address alone.
  const route = await pairedRoute({
    cwd,
    env,
    branch,
    servesWorkingTree: isLocal,
    appPath: target.path,
    print: console.error,
    site: "site" in target ? target.site.origin : target.folder,
  });
  const [name, content] =
    "site" in target
      ? [target.site.origin, siteContent(target.site)]
      : [target.folder, folderContent(target.folder, rootFor(target.folder, cwd))];
  const server = createProxy(content, route);
  const listening = await (port === undefined ? listenFor(server, cwd + name) : listen(server, port));
  return `http://127.0.0.1:${listening}${target.path === "/" ? "" : target.path}`;
}
