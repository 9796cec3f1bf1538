import { Hono } from "hono";
import type { GateAnswer } from "../gate/judge.ts";
import { judge } from "../gate/judge.ts";
import { CHECKOUT_HEADER, FOLDER_HEADER } from "../review/checkout-header.ts";
import { isMapleError } from "../review/error.ts";
import { SERVED_HEADER } from "../review/served-header.ts";
import { isTrusted } from "../review/trusted.ts";
import type { Audience, Deployment, Me } from "../review/wire.ts";
import type { Store } from "../stores/store.ts";
import { branchFor, claimedCommit, type RouteEnv, servedCommit, type Visit } from "./visit.ts";

/** A refusal of the caller has to arrive as a 401 or 403, and only our own messages are known to hold no secret. */
function belongsInVerdict(error: unknown): boolean {
  return isMapleError(error) && error.kind !== "unauthenticated" && error.kind !== "forbidden";
}

function outlastsIn({ wordsOutlast, picturesOutlast }: Store): Me["outlasts"] {
  const sentences = [...new Set([wordsOutlast, picturesOutlast])].filter(Boolean);
  return sentences.length > 0 ? { edit: wordsOutlast, delete: sentences.join(" ") } : undefined;
}

function refusalsOf({ user, refused }: Visit): Me["refused"] {
  return user && !isTrusted(user) ? [...(refused ?? []), "send-to-agent"] : refused;
}

/** A deployed page stays the build that it is, whatever has been deployed since, so it is told of no new commit. */
function whatToFollow({ served: { branch, commit }, servedNow }: Visit): URLSearchParams {
  return new URLSearchParams({ ...(branch && { branch }), ...(servedNow && commit && { commit }) });
}

export const aboutRoutes = new Hono<RouteEnv>()
  .use("/comments", (c, next) => {
    c.header(SERVED_HEADER, whatToFollow(c.var.visit).toString());
    return next();
  })

  .get("/context", (c) => {
    const { served, onlyBranch } = c.var.visit;
    const formerNames = c.var.visit.formerNames?.() ?? [];
    if (served.checkout) c.header(CHECKOUT_HEADER, served.checkout);
    if (served.folder) c.header(FOLDER_HEADER, encodeURIComponent(served.folder));
    return c.json({
      branch: served.branch ?? onlyBranch ?? null,
      commit: served.commit ?? null,
      pullRequest: served.pullRequest ?? null,
      pullRequestUrl: served.pullRequestUrl ?? null,
      ...(served.project && { project: served.project }),
      ...(formerNames.length > 0 && { formerNames }),
    } satisfies Deployment);
  })

  .get("/me", (c) => {
    const { user, store, requireApproval, github, keepsLogin, team } = c.var.visit;
    const refused = refusalsOf(c.var.visit);
    const approval = { required: requireApproval };
    const outlasts = outlastsIn(store);
    const media = store.keepsPictures;
    return c.json({ user, media, approval, github, outlasts, keepsLogin, refused, team } satisfies Me);
  })

  .get("/audience", async (c) => c.json({ public: await c.var.visit.store.isPublic() } satisfies Audience))

  .get("/gate", async (c) => {
    const { visit } = c.var;
    const branch = branchFor(c);
    const { sha, verdict, sharedWith, lackingFix, error } = await judge(
      visit.store,
      { branch, commit: servedCommit(visit, branch) ?? claimedCommit(c.req.query("commit")) },
      visit,
    );
    if (error && !belongsInVerdict(error)) throw error;
    // The summary quotes comments, and a guest of one branch may not read another's.
    const quotesOthers = visit.onlyBranch !== undefined && sharedWith.length > 0;
    const shown = quotesOthers ? { ...verdict, summary: verdict.title } : verdict;
    const doubt = error ? undefined : await visit.doubtAbout?.(branch);
    return c.json({ branch, sha, verdict: shown, sharedWith, lackingFix, doubt } satisfies GateAnswer);
  });
