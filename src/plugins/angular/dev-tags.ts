import { arrivalOf } from "../../loopback/arrival.ts";
import { type HostCheck, refuseOtherHost } from "../../loopback/host-guard.ts";
import { isLocalName } from "../../loopback/this-machine.ts";
import type { Middleware } from "../dev-route.ts";
import type { EsbuildPlugin } from "./architect.ts";
import { NAMES_SCRIPT } from "./page-names.ts";
import { TAGS_ASSET, type TemplateTable, tagsScript } from "./page-tags.ts";
import { templateReader } from "./templates.ts";

const TABLE_PATH = "/maple/angular-templates.js";
const HEADERS = {
  "content-type": "text/javascript; charset=utf-8",
  "cache-control": "no-store",
  "cross-origin-resource-policy": "same-origin",
};

/**
 * Serves the script that tags a page, with the templates of the last build. It is no file of that build, where each
 * change to it would turn a hot update into a reload.
 */
export function devTags(workspaceRoot: string, allowsHost: HostCheck, hasLocations: boolean) {
  const readTemplates = templateReader(workspaceRoot);
  let table: TemplateTable = [];

  const plugin: EsbuildPlugin = {
    name: "maple",
    setup({ initialOptions, onEnd }) {
      if (!hasLocations || initialOptions.platform !== "browser") return;
      onEnd(({ errors, metafile }) => {
        if (errors.length === 0 && metafile) table = readTemplates(Object.keys(metafile.inputs));
      });
    },
  };

  const middleware: Middleware = (request, response, next) => {
    const [path] = (request.url ?? "").split("?");
    if (path !== `/${TAGS_ASSET}` && path !== TABLE_PATH) return next();
    // Some versions of Vite check the host only after this.
    const host = arrivalOf(request).header("host");
    if (refuseOtherHost(host, (name) => isLocalName(name) || allowsHost(name))) return next();
    const script = () => (hasLocations ? tagsScript(table, TABLE_PATH) : NAMES_SCRIPT);
    const code = path === TABLE_PATH ? `export default ${JSON.stringify(table)};\n` : script();
    response.writeHead(200, HEADERS).end(code);
  };

  return { plugin, middleware };
}
