import { createHash } from "node:crypto";
import { inTurn } from "../../queue/in-turn.ts";
import { oneLine } from "../../review/describe.ts";
import { MapleError } from "../../review/error.ts";
import { keepsSecrets, webPage } from "../../review/hosts.ts";
import type { Registry } from "../storage/registry.ts";
import { type NoticeDestination, TOPICS, type Topic } from "./entries.ts";
import { whyLiteralRefused } from "./networks.ts";
import { newWebhookSecret } from "./webhook.ts";

const MAX_DESTINATIONS = 20;
const MAX_NAME_CHARS = 60;
const MAX_URL_CHARS = 2_000;

const refused = (problem: string, fix: string) => new MapleError("bad_destination", { kind: "invalid", problem, fix });

export function parseTopics(given: readonly string[]): Topic[] {
  const topics = TOPICS.filter((topic) => given.includes(topic));
  if (topics.length > 0) return topics;
  throw new MapleError("no_events", {
    kind: "invalid",
    problem: "No event is chosen, so nothing would ever be sent.",
    fix: "Choose at least one.",
  });
}

// A refusal never repeats the address, which may be a secret.
function parseUrl(given: string, allowsPrivate: boolean): string {
  const url = given.length <= MAX_URL_CHARS ? webPage(given.trim()) : undefined;
  if (!url || !keepsSecrets(url)) {
    throw refused(
      "That is not an https address, or it holds a password, or it is too long.",
      "Paste the whole address, beginning with https://. Plain http works only for the server's own machine.",
    );
  }
  const refusal = whyLiteralRefused(url, allowsPrivate);
  if (refusal) throw refused(`The server will not call that address. ${refusal}`, "Give a public address.");
  url.hash = "";
  return url.href;
}

export async function destinationsOf(registry: Registry, project: string): Promise<NoticeDestination[]> {
  const all = await registry.list("destination");
  return all.filter((each) => each.project === project).sort((a, b) => a.since.localeCompare(b.since));
}

/** From now on, a project's news goes there too. For an address that it has already, only the events and the name change. */
export async function addDestination(
  registry: Registry,
  project: string,
  given: { kind: string; url: string; name?: string; events?: readonly string[]; allowsPrivate?: boolean },
): Promise<NoticeDestination> {
  const { kind } = given;
  if (kind !== "slack" && kind !== "webhook") throw refused("No kind is chosen.", "Choose Slack or a webhook.");
  const url = parseUrl(given.url, given.allowsPrivate ?? false);
  const events = parseTopics(given.events ?? TOPICS);
  const name = oneLine(given.name ?? "", MAX_NAME_CHARS + 1);
  if (name.length > MAX_NAME_CHARS) throw refused(`A name has at most ${MAX_NAME_CHARS} characters.`, "Shorten it.");
  const id = createHash("sha256").update(`${project} ${kind} ${url}`).digest("hex").slice(0, 16);

  return inTurn(`destinations ${project}`, async () => {
    const present = await destinationsOf(registry, project);
    const before = present.find((each) => each.id === id);
    if (!before && present.length >= MAX_DESTINATIONS) {
      throw refused(`A project has at most ${MAX_DESTINATIONS} destinations.`, "Remove one first.");
    }
    const secret = kind === "webhook" ? newWebhookSecret() : undefined;
    const since = new Date().toISOString();
    const destination: NoticeDestination = {
      id,
      project,
      kind,
      url,
      secret,
      since,
      ...before,
      events,
      ...(name && { name }),
    };
    await registry.put("destination", destination);
    return destination;
  });
}

/** An address's path is often its secret, as Slack's always is. */
export function maskedUrl({ url }: NoticeDestination): string {
  const { origin, pathname, search } = new URL(url);
  const rest = pathname + search;
  return rest === "/" ? origin : `${origin}/…${rest.length > 24 ? rest.slice(-4) : ""}`;
}

/** Nobody hears of the project any more, even if it is added again. */
export async function forgetProject(registry: Registry, name: string): Promise<void> {
  for (const kind of ["destination", "subscription", "delivery", "outcome", "redated"] as const) {
    for (const { id, project } of await registry.list(kind)) if (project === name) await registry.remove(kind, id);
  }
  await registry.remove("told", name);
}
