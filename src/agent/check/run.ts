import { crawlFrom } from "../../check/crawl.ts";
import { type CheckFinding, mergeFindings, withIds } from "../../check/finding.ts";
import { pageLabel } from "../../check/page-pattern.ts";
import { recognise } from "../../check/recognise.ts";
import { isMapleError, MapleError } from "../../review/error.ts";
import { branchOfCall, type Checkout, type ToolSession } from "../session.ts";
import type { ReplaySettings } from "../view.ts";
import { compareWith } from "./base.ts";
import { dismissedByPin, readDismissals } from "./dismissed.ts";
import { hintsOfPage } from "./hints.ts";
import type { CheckOutcome } from "./pins.ts";
import { openSite, type SitePage } from "./site.ts";
import { findUndone, resolvedSuggestions } from "./undone.ts";

export interface CheckRequest {
  urls: string[];
  /** How many more pages to reach by links. */
  crawl: number;
  base: URL | undefined;
  branch: string | undefined;
  progress(message: string): void;
}

export interface CheckRun extends CheckOutcome {
  /** Each is a part of the check that was not made. */
  errors: { url?: string; error: MapleError }[];
  hints: string[];
}

/** Ten loads of a heavy page, on a slow machine. */
const PAGE_TIMEOUT_MS = 300_000;

/** Checks pages and the branch's resolved suggestions, and sorts out what to report. It posts nothing. */
export async function runCheck(
  session: ToolSession & { checkout: Checkout },
  settings: ReplaySettings,
  request: CheckRequest,
): Promise<CheckRun> {
  const { urls, base } = request;
  const branch = branchOfCall(session, request.branch);
  const { signal } = new AbortController();
  const dismissals = await readDismissals(session.checkout);
  const errors: CheckRun["errors"] = [];
  const hints: string[] = [];
  const pages: SitePage[] = [];
  const fresh: CheckFinding[] = [];
  const sites = new Map<string, Awaited<ReturnType<typeof openSite>>>();
  const compare = base && (await compareWith(session, settings, base, branch));

  const { addresses, follow } = crawlFrom(urls, request.crawl);
  for (const url of addresses) {
    const { origin } = new URL(url);
    const check = sites.get(origin) ?? (await openSite(session, settings, origin, branch));
    sites.set(origin, check);
    const timed = (what: string) => ({
      signal,
      untilMs: Date.now() + PAGE_TIMEOUT_MS,
      progress: (message: string) =>
        request.progress(`${addresses.indexOf(url) + 1}/${addresses.length} ${what}: ${message}`),
    });
    const page = await check({ url, takesPictures: true, ...timed(pageLabel(url)) });
    // A link may lead to a file with no telling name.
    if (page.error?.code === "not_a_page" && !urls.includes(url)) continue;
    pages.push(page);
    follow(url, page.links);
    const compared = await compare?.(page, timed("its base"));
    fresh.push(...(compared?.fresh ?? page.findings));
    hints.push(...hintsOfPage(page), ...(compared?.hints ?? []));
    for (const error of [page.error, compared?.error]) if (error) errors.push({ url, error });
  }

  const comments = await session.store.read(branch).then(
    (snapshot) => snapshot.comments,
    (error) => {
      if (!isMapleError(error)) throw error;
      const problem = `The review could not be read, so its suggestions were not checked. ${error.problem}`;
      errors.push({ error: new MapleError(error.code, { problem, fix: error.fix }) });
      return [];
    },
  );
  const origins = [...new Set(pages.flatMap(({ url, error }) => (error ? [] : new URL(url).origin)))];
  const viewing = { origins, signal, progress: request.progress };
  const undone = await findUndone(session, settings, { wanted: resolvedSuggestions(comments), all: comments }, viewing);
  hints.push(...undone.hints);

  // What is new comes first, so that a finding's picture is from a page on which it is new.
  const all = [...fresh, ...undone.findings, ...pages.flatMap(({ findings }) => findings)];
  const found = withIds(mergeFindings(all));
  const freshCauses = new Set([...fresh, ...undone.findings].flatMap(({ causes }) => causes));
  const isDismissed = recognise(found, [...dismissals, ...dismissedByPin(comments)]);
  const reported = found.filter(
    (finding) => !isDismissed.has(finding) && finding.causes.some((cause) => freshCauses.has(cause)),
  );
  return { pages, found, reported, dismissed: [...isDismissed.keys()], stillMet: undone.stillMet, errors, hints };
}
