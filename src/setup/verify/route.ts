import { oneLine } from "../../review/describe.ts";
import { looksLikePullRequest } from "../doctor/check-branch.ts";
import { valueAt } from "../edit/format.ts";
import { broken, type Finding, note, ok } from "../finding.ts";
import { type Ask, type PreviewAnswer, reasonOf } from "./fetch.ts";
import { refreshIsOn } from "./refresh.ts";

async function checkBranch(ask: Ask, route: string, tagged: string | undefined): Promise<Finding> {
  const { json = {} } = await ask(`${route}/context`);
  const branch = tagged ?? json.branch;
  if (typeof branch !== "string" || !branch) {
    return broken("no_branch", "Neither the route nor the page knows its branch.", "Set MAPLE_BRANCH for the preview.");
  }
  const name = JSON.stringify(oneLine(branch, 255));
  if (looksLikePullRequest(branch)) {
    const fix = "Set MAPLE_BRANCH to the name of the pull request's branch.";
    return broken("branch_is_number", `The preview's branch is ${name}, which is a pull request's number.`, fix);
  }
  if (tagged && json.branch && json.branch !== tagged) {
    const message = `The page was built for ${name}, but the route serves ${JSON.stringify(oneLine(`${json.branch}`, 255))}.`;
    return broken("branches_differ", message, "Give the build and the route the same MAPLE_BRANCH.");
  }
  return ok("branch", `Comments go to the branch ${name}.`);
}

/** Starting a sign-in proves that the GitHub App exists and allows the device flow. The code expires unused. */
async function checkSignIn(ask: Ask, route: string, me: PreviewAnswer): Promise<Finding> {
  if (me.json?.github) {
    const started = await ask(`${route}/auth/github`, { method: "POST" });
    if (started.json?.userCode) return ok("sign_in", "Reviewers can sign in with GitHub.");
    return broken("sign_in_fails", "Signing in with GitHub does not start.", reasonOf(started));
  }
  const name = valueAt(me.json, ["user", "name"]);
  if (name === undefined) return ok("sign_in", "Writing needs the app's own sign-in.");
  const message = `Whoever can open this preview can prompt your agent, as ${JSON.stringify(oneLine(`${name}`, 100))}.`;
  return note("no_sign_in", message, "Unless the preview is protected, set up sign-in with `maple setup app`.");
}

function checkTeamServer({ headers, json }: PreviewAnswer, origin: string): Finding {
  if (headers.get("access-control-allow-origin") === origin && json?.signIn) {
    return ok("sign_in", "The team server accepts this preview's origin, and asks reviewers to sign in.");
  }
  return broken(
    "other_origin",
    `The team server does not accept pages from ${origin}.`,
    "Add that origin to its project.",
  );
}

function checkMedia({ json }: PreviewAnswer): Finding {
  if (json?.media) return ok("media", "Screenshots have a store.");
  const fix = "Set MAPLE_MEDIA_REPO and MAPLE_MEDIA_TOKEN, or MAPLE_S3_URL.";
  return note("no_media", "Comments will have no screenshots.", fix);
}

async function checkGateRefresh(ask: Ask, route: string): Promise<Finding> {
  if (await refreshIsOn(ask, route)) return ok("gate_refresh", "Agents can refresh the gate here, with MAPLE_URL.");
  const fix = "That is right if the workflow publishes the gate: leave MAPLE_URL unset.";
  return note("gate_refresh_off", "gateRefresh is off.", fix);
}

/** Whether the route answers a page. It only reads. `me` is set if the route lets a stranger ask it more. */
export async function greetRoute(
  ask: Ask,
  route: string,
  page: URL,
): Promise<{ finding: Finding; me?: PreviewAnswer }> {
  const elsewhere = new URL(route).origin !== page.origin;
  const me = await ask(`${route}/me`, { headers: elsewhere ? { origin: page.origin } : {} });
  const refused = me.json?.error && (me.status === 401 || me.status === 403);
  if (elsewhere && refused) return { finding: checkTeamServer(me, page.origin) };
  if (me.json?.error === "not_paired") {
    const message = `The route at ${route} is a dev server's, and answers this address only after pairing.`;
    return { finding: note("needs_pairing", message, "To check the rest, give its address at localhost.") };
  }
  if (me.status >= 500 && me.json) {
    const fix = `${reasonOf(me)} To comment alone until then, use \`maple solo\`.`;
    return { finding: broken("route_fails", `The route at ${route} fails.`, fix) };
  }
  if (!me.json || !("user" in me.json)) {
    const fix =
      "Mount it (`maple init --route`), and set MAPLE_PREVIEW=1 at run time. With no route, use `maple solo`.";
    return { finding: broken("no_route", `Maple's route does not answer at ${route}.`, fix) };
  }
  return { finding: ok("route", `The route answers at ${route}.`), me };
}

export async function checkRoute(ask: Ask, route: string, page: URL, branch: string | undefined): Promise<Finding[]> {
  const { finding, me } = await greetRoute(ask, route, page);
  if (!me) return [finding];
  return [
    finding,
    await checkBranch(ask, route, branch),
    await checkSignIn(ask, route, me),
    checkMedia(me),
    await checkGateRefresh(ask, route),
  ];
}
