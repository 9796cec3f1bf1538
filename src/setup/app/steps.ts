import type { RegisteredApp } from "../../github/index.ts";
import type { AppWish } from "./manifest.ts";

const install = ({ html_url }: RegisteredApp) => `Install it on the repository: ${html_url}/installations/new`;

/** What GitHub lets no manifest do. */
export function commentAppSteps({ org }: AppWish, app: RegisteredApp, webUrl: string): string[] {
  const settings = `${webUrl}${org ? `/organizations/${org}` : ""}/settings/apps/${app.slug}`;
  return [
    `Tick "Enable Device Flow" and save: ${settings}`,
    install(app),
    ...(org ? [`If people outside ${org} are to review, make it public: ${settings}/advanced`] : []),
    [
      "Give your previews these variables, and production none of them:",
      "MAPLE_PREVIEW=1",
      `MAPLE_GITHUB_CLIENT_ID=${app.client_id}`,
      "MAPLE_GITHUB_OWNER and MAPLE_GITHUB_REPO",
      "MAPLE_SESSION_SECRET, from `openssl rand -base64 32`",
    ].join("\n  "),
    "Deploy a preview, and run `maple setup verify <its address>`.",
  ];
}

export function gateAppSteps(app: RegisteredApp, keyFile: string): string[] {
  return [
    install(app),
    [
      "Give the workflow its id and key, then delete the key's file:",
      `gh variable set MAPLE_GATE_APP_ID --body ${app.id}`,
      `gh secret set MAPLE_GATE_PRIVATE_KEY < "${keyFile}"`,
    ].join("\n  "),
    "Add the workflow, if it is not there yet: `maple init --workflow`.",
    "Once maple/visual-review has passed on a pull request, make it a required check from this App.",
  ];
}
