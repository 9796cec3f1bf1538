import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import which from "which";
import { MapleError } from "../review/error.ts";

const COMMANDS = ["google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "microsoft-edge"];

function usualPaths(): string[] {
  if (process.platform === "darwin") {
    return ["/Applications", join(homedir(), "Applications")].flatMap((folder) =>
      ["Google Chrome", "Chromium", "Microsoft Edge"].map((app) => join(folder, `${app}.app/Contents/MacOS/${app}`)),
    );
  }
  const { PROGRAMFILES, LOCALAPPDATA, "PROGRAMFILES(X86)": x86 } = process.env;
  const programs = ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"];
  return programs.flatMap((program) =>
    [PROGRAMFILES, x86, LOCALAPPDATA].flatMap((folder) => (folder ? join(folder, program) : [])),
  );
}

/** The browser named, else an installed one, else the one that Playwright has downloaded. */
export function findBrowser(named: string | undefined, downloaded: string): string {
  const onPath = (command: string) => which.sync(command, { nothrow: true }) ?? [];
  const candidates = named ? [named, onPath(named)].flat() : [...COMMANDS.flatMap(onPath), ...usualPaths(), downloaded];
  const found = candidates.find((path) => existsSync(path));
  if (found) return found;
  throw new MapleError("no_browser", {
    problem: named
      ? `MAPLE_BROWSER is ${JSON.stringify(named)}, and there is no such program.`
      : "No Chrome, Chromium or Edge is installed, so the page cannot be viewed.",
    fix: "Install one of Chrome, Chromium and Edge, or set MAPLE_BROWSER to its path.",
  });
}
