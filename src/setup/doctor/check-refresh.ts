import { routeUrlFor } from "../../config/preview.ts";
import type { Env } from "../../config/variables.ts";
import { isMapleError } from "../../review/error.ts";
import { assertSafeForSecrets } from "../../review/hosts.ts";
import { broken, brokenBy, type Finding, ok } from "../finding.ts";
import { askerFor, isProtected, PASS_PROTECTION, reasonOf } from "../verify/fetch.ts";
import { refreshIsOn } from "../verify/refresh.ts";

const WHAT_IT_IS = "Set it to where a preview mounts the route, ending in /api/maple; {branch} stands for the branch.";

/** Whether a resolve would get the gate refreshed through MAPLE_URL. */
export async function checkRefresh(routeUrl: string, branch: string, env: Env): Promise<Finding> {
  const route = routeUrlFor(routeUrl, branch);
  try {
    assertSafeForSecrets(route, "MAPLE_URL");
    const ask = askerFor(route, env);
    const me = await ask(`${route}/me`);
    if (isProtected(me))
      return broken("preview_protected", `MAPLE_URL (${route}) answers ${me.status}.`, PASS_PROTECTION);
    if (me.status >= 500 && me.json) return broken("route_fails", `The route at ${route} fails.`, reasonOf(me));
    if (!me.json || !("user" in me.json || "signIn" in me.json)) {
      const message = `MAPLE_URL (${route}) is not Maple's route, or the route is off there.`;
      return broken("wrong_url", message, `${WHAT_IT_IS} The preview needs MAPLE_PREVIEW=1.`);
    }
    if (await refreshIsOn(ask, route)) return ok("gate_refresh", `A resolve refreshes the gate through ${route}.`);
    return broken(
      "gate_refresh_off",
      `The route at ${route} has gateRefresh off, so a resolve cannot refresh the gate there.`,
      "Give the preview MAPLE_GATE_REFRESH=1 and the gate App's key. If the workflow publishes the gate, unset MAPLE_URL.",
    );
  } catch (error) {
    const unreachable = isMapleError(error) && error.code === "unreachable";
    return unreachable ? broken("wrong_url", `MAPLE_URL: ${error.problem}`, WHAT_IT_IS) : brokenBy(error);
  }
}
