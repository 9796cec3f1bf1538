import { lookup } from "node:dns/promises";
import { pairedRoute } from "../../loopback/paired-route.ts";
import { networkOrigins } from "../../loopback/pairing/announce.ts";
import { hidePrivateFiles } from "../../loopback/private-files.ts";
import { asMiddleware, routeHosts } from "../dev-route.ts";
import { devScript, scriptElement } from "../overlay-script.ts";
import { applicationTarget, architect, type BuilderContext } from "./architect.ts";
import { devTags } from "./dev-tags.ts";
import { withScripts } from "./index-page.ts";
import { turnOnLocations } from "./locations.ts";
import { TAGS_ASSET } from "./page-tags.ts";
import { projectDirOf } from "./project-dir.ts";

interface ServeOptions {
  buildTarget: string;
  host?: string;
  allowedHosts?: boolean | string[];
  disableHostCheck?: boolean;
  prebundle?: unknown;
  servePath?: string;
}

const withSlashes = (path: string) => `/${path}/`.replace(/\/+/g, "/");

/** Architect fills in `{}` for an object that was not given, and an older Angular refuses an option that it does not have. */
function withoutUnset(options: ServeOptions): ServeOptions {
  const set = Object.entries(options).filter(([, value]) => value !== undefined && JSON.stringify(value) !== "{}");
  return { ...Object.fromEntries(set), buildTarget: options.buildTarget };
}

/** The older package has no default for `prebundle`, and another option for accepting every host. */
function inNewerForm({ prebundle = true, disableHostCheck, allowedHosts = [], ...rest }: ServeOptions): ServeOptions {
  return { ...rest, prebundle, allowedHosts: disableHostCheck || allowedHosts };
}

async function originsOf(baseUrl: string, host: string): Promise<string[]> {
  const { port, protocol } = new URL(baseUrl);
  const isEncrypted = protocol === "https:";
  const { address, family } = await lookup(host);
  return networkOrigins(
    { address, family: `IPv${family}`, port: Number(port) || (isEncrypted ? 443 : 80) },
    isEncrypted,
  );
}

async function* serve(given: ServeOptions, context: BuilderContext) {
  const { target, owner, tools } = await applicationTarget(given.buildTarget, context);
  // Maple's schema only names the command's flags. The defaults and the checks are those of the installed Angular.
  const options = inNewerForm(await context.validateOptions(withoutUnset(given), `${owner}:dev-server`));
  const ownOptions = await context.getTargetOptions(target);
  const located = turnOnLocations(ownOptions, context);
  const buildOptions = located ?? ownOptions;
  const projectDir = await projectDirOf(target, context);

  const { host = "localhost", allowedHosts } = options;
  const appPath = withSlashes(
    options.servePath ?? (buildOptions.baseHref?.startsWith("/") ? buildOptions.baseHref : ""),
  );
  const hosts = routeHosts(allowedHosts === true || [host, ...(allowedHosts || [])]);
  const route = await pairedRoute({ cwd: projectDir, env: process.env, ...hosts, appPath });
  const filesRoot = process.platform === "win32" ? "" : "/";
  const hide = hidePrivateFiles(["/", appPath].map((base) => [`${base}@fs/`, filesRoot]));
  const tags = devTags(context.workspaceRoot, hosts.allowsHost, located !== undefined);
  const script = scriptElement(devScript(projectDir));

  // Angular's dev server asks for no target but that of the build, and changes what it gets.
  const getTargetOptions = async () => structuredClone(buildOptions);
  const outputs = tools.executeDevServerBuilder(
    options,
    { ...context, getTargetOptions },
    {
      buildPlugins: [tags.plugin],
      middleware: [hide, asMiddleware(route), tags.middleware],
      indexHtmlTransformer: async (html) => withScripts(html, script, `/${TAGS_ASSET}`),
    },
  );
  let isAnnounced = false;
  for await (const output of outputs) {
    if (output.baseUrl && !isAnnounced) {
      isAnnounced = true;
      await route.announce(await originsOf(output.baseUrl, host));
    }
    yield output;
  }
}

/** The builder `maple-loop:dev-server`: Angular's own dev server, with the overlay, the route and each element's place. */
export default architect().createBuilder(serve);
