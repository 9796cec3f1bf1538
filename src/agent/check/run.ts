import { crawlFrom } from "../../check/crawl.ts";
import { type CheckFinding, mergeFindings, withIds } from "../../check/finding.ts";
import { pageLabel } from "../../check/page-pattern.ts";
import { newSince } from "../../check/recognise.ts";
import { isMapleError, MapleError } from "../../review/error.ts";
import { branchOfCall, type Checkout, type ToolSession } from "../session.ts";
import type { ReplaySettings } from "../view.ts";
import { openBase } from "./base.ts";
import { dismissedAmong, readDismissals } from "./dismissed.ts";
import { hintsOfPage } from "./hints.ts";
import type { CheckOutcome } from "./pins.ts";
import { openSite, type SitePage } from "./site.ts";
import { findUndone, resolvedSuggestions } from "./undone.ts";

export interface CheckRequest {
  urls: string[];
  /** How many more pages to reach by links. */
  crawl: number;
  base: URL | undefined;
  without: string[];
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
  const checkBase = base && (await openBase(session, settings, base, branch));

  const crawl = crawlFrom(urls, request.crawl);
  for (const url of crawl.addresses()) {
    const { origin } = new URL(url);
    const check = sites.get(origin) ?? (await openSite(session, settings, origin, branch));
    sites.set(origin, check);
    const timed = (what: string) => ({
      signal,
      without: request.without,
      untilMs: Date.now() + PAGE_TIMEOUT_MS,
      progress: (message: string) => request.progress(`${pages.length + 1}/${crawl.count()} ${what}: ${message}`),
    });
    const earlier = await checkBase?.(url, timed(`the base of ${pageLabel(url)}`));
    const knownFacets = earlier && new Set(earlier.findings.flatMap(({ facets }) => facets));
    const page = await check({ url, takesPictures: true, knownFacets, ...timed(pageLabel(url)) });
    // A link may lead to a file with no telling name.
    if (page.error?.code === "not_a_page" && !urls.includes(url)) continue;
    pages.push(page);
    crawl.follow(url, page.links);
    fresh.push(...newSince(page.findings, earlier?.findings ?? []));
    hints.push(...hintsOfPage(page), ...(earlier?.hint && page.findings.length > 0 ? [earlier.hint] : []));
    for (const error of [page.error, earlier?.error]) if (error) errors.push({ url, error });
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
  errors.push(...undone.errors.map((error) => ({ error })));

  // What is new comes first, so that a finding's picture is from a page on which it is new.
  const all = [...fresh, ...undone.findings, ...pages.flatMap(({ findings }) => findings)];
  const found = withIds(mergeFindings(all));
  const freshCauses = new Set([...fresh, ...undone.findings].flatMap(({ causes }) => causes));
  const isDismissed = dismissedAmong(found, dismissals, comments);
  const reported = found.filter(
    (finding) => !isDismissed.has(finding) && finding.causes.some((cause) => freshCauses.has(cause)),
  );
  return { pages, found, reported, dismissed: [...isDismissed], stillMet: undone.stillMet, errors, hints };
}
