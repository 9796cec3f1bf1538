import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { renamedSince } from "../git/renames.ts";
import { appLabel, otherAppOf } from "../review/app.ts";
import { FOLDER_HEADER } from "../review/checkout-header.ts";
import type { Comment } from "../review/comment.ts";
import { oneLine, sourceOf } from "../review/describe.ts";
import { MapleError } from "../review/error.ts";
import { parseSource } from "../review/source.ts";
import { ROUTE_PATH } from "../route/core.ts";

const MAX_APP_CHARS = 200;
/** A resolve waits for this. */
const PROBE_TIMEOUT_MS = 1_000;
const STORYBOOK = /(^|\/)\.storybook$/;

const nameOfApp = (app: string) => oneLine(appLabel(app), MAX_APP_CHARS);

/** Whether git says that the app's folder has been renamed to `served` since the comment was made. */
async function hasMovedTo(root: string, { commit, anchor }: Comment, app: string, served: string): Promise<boolean> {
  if (!commit || STORYBOOK.test(app) !== STORYBOOK.test(served)) return false;
  const [from = "", to = ""] = [app, served].map((each) => each.replace(STORYBOOK, "") || ".");
  const source = parseSource(sourceOf(anchor))?.path;
  // One file that went to another app is no move of the whole app, so the source counts only without a manifest.
  const hasManifest = existsSync(join(root, from, "package.json"));
  const files = ["package.json", ...(source && !hasManifest ? [posix.relative(`/${from}`, `/${source}`)] : [])];
  for (const file of files) {
    if ((await renamedSince(root, commit, posix.join(from, file))) === posix.join(to, file)) return true;
  }
  return false;
}

/** Why a server that runs the app `served` cannot show a comment, if so. Two apps may have the very same page. */
export async function wrongApp(root: string | undefined, comment: Comment, origin: string, served: string | undefined) {
  const app = otherAppOf(comment, served);
  if (!app || !served || (root && (await hasMovedTo(root, comment, app, served)))) return undefined;
  return new MapleError("other_app", {
    kind: "invalid",
    problem: `${origin} serves ${nameOfApp(served)}, but this comment was made on ${nameOfApp(app)}.`,
    fix: `Start the dev server of ${nameOfApp(app)}, and view the comment with its address as baseUrl (--base-url on the command line).`,
  });
}

async function folderServedAt(origin: string): Promise<string | undefined> {
  try {
    const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
    const answer = await fetch(`${origin}${ROUTE_PATH}/context`, { redirect: "manual", signal });
    await answer.body?.cancel();
    return decodeURIComponent(answer.headers.get(FOLDER_HEADER) ?? "") || undefined;
  } catch {
    return undefined;
  }
}

/**
 * The same, without a browser. A route knows only the folder that its server runs in, which may be above or below
 * the app's own, so this finds fault only with a folder that is beside it.
 */
export async function wrongAppAt(root: string, comment: Comment, origin: string): Promise<MapleError | undefined> {
  const own = comment.context?.app?.replace(STORYBOOK, "");
  if (!own || own === ".") return undefined;
  const folder = await folderServedAt(origin);
  const isWithin = (inner: string, outer: string) => `${inner}/`.startsWith(`${outer}/`);
  if (!folder || folder.startsWith("..") || isWithin(own, folder) || isWithin(folder, own)) return undefined;
  return wrongApp(root, comment, origin, folder);
}
