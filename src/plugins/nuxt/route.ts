import { createRequire } from "node:module";
import { dirname, sep } from "node:path";
import { ROUTE_PATH } from "../../route/core.ts";
import { eventHandler } from "./server-code.ts";
import type { Nitro } from "./types.ts";

const HANDLER = "#maple/route";
const EVERY_PATH = `${ROUTE_PATH}/**`;

/** The route's answers are one reviewer's, so an app's rule for `/**` or `/api/**` must not store or divert them. */
const OWN_RULES = { cache: false, isr: false, prerender: false, proxy: false, redirect: false };

/** Mounts the previews' route. It is bundled, since a server that has no devDependencies has no Maple to import. */
export function mountRoute({ options }: Nitro): void {
  if (options.static) {
    console.warn(
      `Maple: a static site has no server for mountRoute. Serve ${ROUTE_PATH} from a function of your host.`,
    );
    return;
  }
  // Nitro writes its paths with slashes, also on Windows.
  const file = createRequire(import.meta.url)
    .resolve("maple-loop/preview-route")
    .replaceAll(sep, "/");
  options.virtual[HANDLER] = eventHandler(file);
  options.handlers.push({ route: EVERY_PATH, handler: HANDLER, lazy: true });
  options.externals.inline = [...(options.externals.inline ?? []), dirname(file)];
  options.routeRules[EVERY_PATH] = { ...OWN_RULES, ...options.routeRules[EVERY_PATH] };
}
