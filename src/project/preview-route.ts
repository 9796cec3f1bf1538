import * as z from "zod/mini";
import { previewHeader, routeUrlFor } from "../config/preview.ts";
import type { Env } from "../config/variables.ts";
import type { Judgement } from "../gate/judge.ts";
import { oneLine } from "../review/describe.ts";
import { MapleError } from "../review/error.ts";
import { assertSafeForSecrets } from "../review/hosts.ts";
import { asImage } from "../stores/image.ts";
import type { Image } from "../stores/store.ts";

/** A cold preview starts slowly, then makes several requests of its own. */
const TIMEOUT_MS = 20_000;

const errorSchema = z.object({ error: z.string(), reason: z.optional(z.string()) });
const gateSchema = z.looseObject({ verdict: z.looseObject({ conclusion: z.string(), title: z.string() }) });

const PROTECTED = "If the preview is behind a login, set MAPLE_PREVIEW_HEADER to the header that passes it.";

const REFRESH_CURES: Record<number, string> = {
  401: "GitHub rejected GITHUB_TOKEN: put a new token in it.",
  403: "GITHUB_TOKEN cannot push to the repository: use the token of somebody with write access.",
  404: "Either MAPLE_URL is wrong, or the route has gateRefresh off (MAPLE_GATE_REFRESH=1 turns it on). If a workflow publishes the gate, it does so by itself.",
};

/** The route of a deployed preview at `MAPLE_URL`, called with the developer's GitHub token. */
export function previewRouteAt(routeUrl: string, token: string, env: Env) {
  const urlFor = (branch: string) => routeUrlFor(routeUrl, branch);

  async function call(branch: string, path: string, body?: object): Promise<Response> {
    assertSafeForSecrets(urlFor(branch), "MAPLE_URL");
    const headers = { ...previewHeader(env), authorization: `Bearer ${token}`, "content-type": "application/json" };
    const request = body ? { method: "POST", body: JSON.stringify(body) } : {};
    try {
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      return await fetch(urlFor(branch) + path, { ...request, headers, redirect: "manual", signal });
    } catch {
      throw new MapleError("route_unreachable", {
        kind: "unavailable",
        problem: `The route at ${urlFor(branch)} did not answer.`,
        fix: "Check MAPLE_URL, and that this branch's preview is deployed.",
      });
    }
  }

  function failure(branch: string, { status }: Response, json: unknown, cure: string | undefined): MapleError {
    const own = errorSchema.safeParse(json).data;
    const reason = own?.reason ? ` (${oneLine(own.reason.replaceAll(token, "…"), 400)})` : "";
    const fixes = [cure ?? "Check MAPLE_URL, which is where the route is mounted, such as https://…/api/maple."];
    // What is not Maple's own answer may be that of the host's protection.
    if (!own && status !== 404) fixes.push(PROTECTED);
    const problem = `The route at ${urlFor(branch)} answered ${status}${reason}.`;
    return new MapleError("route_refused", { kind: "unavailable", problem, fix: fixes.join(" ") });
  }

  return {
    async refreshGate(branch: string): Promise<Judgement> {
      const response = await call(branch, "/gate/refresh", { branch });
      const json = await response.json().catch(() => undefined);
      if (response.ok && gateSchema.safeParse(json).success) return { sharedWith: [], ...json, hints: [] };
      const explained = errorSchema.safeParse(json).success ? "Then run `maple gate --publish`." : undefined;
      throw failure(branch, response, json, REFRESH_CURES[response.status] ?? explained);
    },

    async image(key: string, branch: string): Promise<Image> {
      const response = await call(branch, `/media/${encodeURIComponent(key)}`);
      const image = response.ok && asImage(new Uint8Array(await response.arrayBuffer()));
      if (image) return image;
      const cure = "Check MAPLE_URL and GITHUB_TOKEN, or set MAPLE_MEDIA_REPO or MAPLE_S3_URL as the preview has it.";
      throw failure(branch, response, await response.json().catch(() => undefined), cure);
    },
  };
}

export type PreviewRoute = ReturnType<typeof previewRouteAt>;
