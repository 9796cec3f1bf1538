import { isAbsolute, relative, resolve } from "node:path";
import { Hono } from "hono";
import * as z from "zod/mini";
import { findComment } from "../agent/find.ts";
import { digest, forgetLogin, loginsFolder, needsNoLogin } from "../agent/logins/folder.ts";
import { type KeptLogin, keepLogin, keptLogins, updateLogin } from "../agent/logins/kept.ts";
import { startReaper } from "../agent/logins/reaper.ts";
import { findRepository } from "../git/repository.ts";
import type { OpenProject } from "../project/open-project.ts";
import { inTurn } from "../queue/in-turn.ts";
import { withChanges } from "../replay/state.ts";
import { type BrowserState, browserStateSchema } from "../review/browser-state.ts";
import { MapleError } from "../review/error.ts";
import { holdsGate } from "../review/filters.ts";
import { webPage } from "../review/hosts.ts";
import { invalid, readBytes } from "../route/body.ts";
import type { RouteEnv, Visit } from "../route/visit.ts";
import { cookiesOf, watchCookies } from "./login-cookies.ts";

const MAX_STATE_BYTES = 16 * 1024 * 1024;
/** How often to look for comments that were resolved or deleted from another machine. */
const TIDY_MS = 60_000;

const givenSchema = z.object({ commentId: z.optional(z.string()), origin: z.string(), state: browserStateSchema });

async function readGiven(request: Request) {
  const text = new TextDecoder().decode(await readBytes(request, MAX_STATE_BYTES, "browser's state"));
  try {
    return givenSchema.parse(JSON.parse(text));
  } catch {
    // The parser's message would quote a login.
    throw invalid("the body is not a browser's state");
  }
}

const notOwner = () =>
  new MapleError("not_owner", {
    kind: "forbidden",
    problem: "Maple keeps a login only for this machine's owner, with their own comment on this server's own page.",
    fix: "Set MAPLE_STORAGE_STATE to replay other comments with a login.",
  });

/** The same in each worktree, and different for each app of a monorepo and each site under `maple review`. */
function appIdOf(cwd: string, site: string): string {
  const repository = findRepository(cwd);
  return digest(
    JSON.stringify(repository ? [repository.mainRoot, relative(repository.root, cwd), site] : [resolve(cwd), site]),
  );
}

function holds(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return !way.startsWith("..") && !isAbsolute(way);
}

/**
 * Keeps the login with which the machine's owner writes a comment, for its replays. No answer holds any of it.
 * `site` names what is served, where that is not the project's own dev server.
 */
export function loginKeeper(project: OpenProject, site = "") {
  const { store, checkout } = project;
  const cwd = checkout.folder;
  const app = appIdOf(cwd, site);
  // A project in the home folder itself would serve the logins as its files.
  const isSafe = !holds(checkout.root() ?? cwd, loginsFolder());
  const turn = `logins ${app}`;
  const ours = async () => (await keptLogins(cwd)).filter((login) => login.app === app);

  async function tidy() {
    const logins = await ours();
    for (const branch of new Set(logins.map((login) => login.branch))) {
      const { comments } = await store.read(branch);
      const closed = logins.filter(({ commentId }) =>
        comments.some((each) => each.id === commentId && needsNoLogin(each)),
      );
      await Promise.all(closed.map(({ commentId }) => forgetLogin(cwd, commentId)));
    }
    if (logins.length) await startReaper();
  }
  const tidyQuietly = () => inTurn(turn, tidy).catch(() => {});
  watchCookies();
  tidyQuietly();
  setInterval(tidyQuietly, TIDY_MS).unref();

  /** Brings this origin's logins up to date with its tab, and gives the newest of all that is known. */
  async function follow(origin: string, tab: BrowserState): Promise<BrowserState> {
    let latest = tab;
    for (const login of (await ours()).filter((each) => each.origin === origin)) {
      latest = withChanges(login.latest, login.tab, tab);
      const updated: KeptLogin = { ...login, pid: process.pid, tab, latest };
      if (JSON.stringify(updated) !== JSON.stringify(login)) await updateLogin(cwd, updated);
    }
    return latest;
  }

  async function take(request: Request, owner: string) {
    const { commentId, origin, state: given } = await readGiven(request);
    if (webPage(origin)?.origin !== origin || request.headers.get("origin") !== origin) throw notOwner();
    const comment = commentId === undefined ? undefined : (await findComment(project, commentId)).comment;
    if (comment && comment.author?.id !== owner) throw notOwner();
    const state = { ...given, cookie: cookiesOf(request, given.cookie) };
    const latest = await follow(origin, state);
    if (!comment || !holdsGate(comment) || Object.values(state).every((entries) => !entries.length)) return;
    const { id, branch } = comment;
    await keepLogin(cwd, { commentId: id, branch, owner, origin, app, pid: process.pid, state, tab: state, latest });
    await startReaper();
  }

  const routes = new Hono<RouteEnv>()
    .get("/login", async (c) => c.json({ app, wanted: !!c.var.visit.keepsLogin && (await ours()).length > 0 }))
    .post("/login", async (c) => {
      const { keepsLogin, user } = c.var.visit;
      if (!keepsLogin || !user) throw notOwner();
      await inTurn(turn, () => take(c.req.raw, user.id));
      return c.json({});
    });

  /** The visit, marked if it is the owner's. */
  async function mark(visit: Visit): Promise<Visit> {
    const isOwner = visit.user?.id === (await project.user()).id;
    return isOwner && isSafe ? { ...visit, keepsLogin: true } : visit;
  }

  return { routes, mark };
}
