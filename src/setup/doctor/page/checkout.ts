import { existsSync, readFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import type { PagePart } from "../../../replay/page/sources.ts";
import { oneLine } from "../../../review/describe.ts";
import { parseSource } from "../../../review/source.ts";
import { broken, type Finding, note, ok } from "../../finding.ts";
import { mapleCommand, type ProjectLayout } from "../../project.ts";

const NAMED_FILES = 3;

/** The page chooses these paths, so none may lead out of the checkout. */
const staysInside = (path: string) => !isAbsolute(path) && !path.split(/[\\/]/).includes("..");

function lineCount(top: string, path: string): number | undefined {
  try {
    return staysInside(path) ? readFileSync(join(top, path), "utf8").split("\n").length : undefined;
  } catch {
    return undefined;
  }
}

function listed(paths: string[]): string {
  const named = paths.slice(0, NAMED_FILES).map((path) => oneLine(path, 120));
  return named.join(", ") + (paths.length > NAMED_FILES ? ` and ${paths.length - NAMED_FILES} more` : "");
}

/** Whether an agent that works here would find the files and lines that the page names. */
export function checkSourceFiles({ top }: ProjectLayout, parts: PagePart[]): Finding[] {
  const lastLines = new Map<string, number>();
  for (const { path, line } of parts.flatMap(({ nearest }) => parseSource(nearest?.source) ?? [])) {
    lastLines.set(path, Math.max(line, lastLines.get(path) ?? 0));
  }
  if (lastLines.size === 0) return [];
  const files = [...lastLines].map(([path, last]) => ({ path, last, lines: lineCount(top, path) }));
  if (files.every(({ lines }) => lines === undefined)) {
    const message = `This checkout has none of the page's source files: ${listed([...lastLines.keys()])}.`;
    const fix = "Run doctor in the page's own repository. Build with .git present, since paths start at its folder.";
    return [broken("sources_elsewhere", message, fix)];
  }
  const stale = files.filter(({ last, lines = 0 }) => lines < last).map(({ path }) => path);
  if (stale.length > 0) {
    const message = `This checkout lacks the files or lines that the page names in ${listed(stale)}.`;
    return [note("sources_differ", message, "Check out the commit that the page was built from, or build it again.")];
  }
  const subject =
    files.length === 1 ? "The file of those sources is" : `The ${files.length} files of those sources are`;
  return [ok("source_files", `${subject} in this checkout.`)];
}

/** Which app the page says that it is. */
export function checkApp(project: ProjectLayout, app: string | undefined): Finding {
  if (!app) {
    const message = "The page names no app, so it shows the comments on every app of this repository.";
    if (project.candidates.length === 0) return ok("app", message);
    const fix = `Give its script a data-app with the app's folder, as the build plugin does (\`${mapleCommand(project, "init")}\`).`;
    return note("no_app", message, fix);
  }
  const message = `The page says that it is the app ${app === "." ? "at the top of the repository" : `in ${oneLine(app, 200)}`}`;
  if (staysInside(app) && existsSync(join(project.top, app))) return ok("app", `${message}.`);
  return note("other_app", `${message}, which this checkout lacks.`, "Run doctor in the page's own repository.");
}
