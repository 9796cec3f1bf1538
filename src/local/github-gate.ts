import { readTrustedAuthors } from "../config/deployment.ts";
import type { GitHubSettings } from "../config/settings.ts";
import { checkRunPublisher, type Publisher, statusPublisher } from "../gate/publishers.ts";
import type { Credential } from "../github/refusal.ts";
import { openRepository } from "../github/repository.ts";
import type { Site } from "../stores/github/read.ts";
import { openSite } from "../stores/github/store.ts";
import type { Workspace } from "./workspace.ts";

const gateToken: Credential = {
  name: "MAPLE_GATE_TOKEN",
  renew: "An installation token lasts one hour, and its hour is over: make a new one.",
  grant: (permission) =>
    `If the check run is another App's, set MAPLE_GATE_APP_ID to the id of this token's App. That App needs '${permission}'.`,
};

export function siteOf(settings: GitHubSettings, { env }: Workspace): Site {
  return openSite({ ...settings, trustedAuthors: readTrustedAuthors(env) });
}

/** A check run with the gate App's token, else a commit status. */
export function publisherOf(settings: GitHubSettings, { settings: { gate } }: Workspace): Publisher {
  if (!gate) return statusPublisher(openRepository(settings));
  return checkRunPublisher(openRepository({ ...settings, token: gate.token, credential: gateToken }), gate.appId);
}
