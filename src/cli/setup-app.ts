import { mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { urlVariable } from "../config/variables.ts";
import type { RegisteredApp } from "../github/index.ts";
import { GITHUB_API, webUrlOf } from "../github/index.ts";
import { MapleError } from "../review/error.ts";
import { type AppKind, defaultAppName } from "../setup/app/manifest.ts";
import { registerApp } from "../setup/app/register.ts";
import { commentAppSteps, gateAppSteps } from "../setup/app/steps.ts";
import { whyUnwritable } from "../setup/doctor/writable.ts";
import { findRemote } from "../setup/remote.ts";
import { openInBrowser } from "./open-in-browser.ts";
import { paint } from "./output.ts";
import { withSpinner } from "./spinner.ts";

/** Outside the repository, where no commit can pick a key up. */
const keyFolder = () => join(homedir(), ".config", "maple");

function saveKey({ id, pem }: RegisteredApp): string {
  const file = join(keyFolder(), `gate-app-${id}.pem`);
  mkdirSync(keyFolder(), { recursive: true, mode: 0o700 });
  writeFileSync(file, pem, { mode: 0o600 });
  return file;
}

export async function setupApp(kind: AppKind, options: { org?: string; name?: string; open: boolean }): Promise<void> {
  // GitHub hands the key over once.
  const unwritable = kind === "gate" && whyUnwritable(keyFolder());
  if (unwritable) {
    const problem = `The App's key could not be saved in ${keyFolder()} (${unwritable}), so nothing was registered.`;
    throw new MapleError("cannot_write", { problem, fix: "Make that a writable folder." });
  }
  const remote = findRemote(process.cwd());
  const apiUrl = urlVariable(process.env, "MAPLE_GITHUB_API") ?? remote?.apiUrl ?? GITHUB_API;
  const webUrl = webUrlOf(apiUrl);
  const { org, name = defaultAppName(kind, org ?? remote?.owner) } = options;
  const wish = { kind, org, name, homepage: remote ? `${webUrl}/${remote.owner}/${remote.repo}` : webUrl };

  const registration = await registerApp(wish, apiUrl);
  console.log(
    `Open this page to register the ${kind} App for ${org ?? "your own account (--org names an organisation)"}:`,
  );
  console.log(registration.url);
  if (options.open) await openInBrowser(registration.url);
  const app = await withSpinner("Waiting for GitHub", registration.app);

  // The comment App signs people in by device flow, so its secrets are not needed and not kept.
  const steps = kind === "gate" ? gateAppSteps(app, saveKey(app)) : commentAppSteps(wish, app, webUrl);
  console.log(paint("green", `\nRegistered ${app.slug}. These steps are left to do by hand:\n`));
  for (const [index, step] of steps.entries())
    console.log(paint("reset", `${index + 1}. ${step.replaceAll("\n", "\n   ")}`));
}
