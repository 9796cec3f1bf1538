import { createHash } from "node:crypto";
import { CompactEncrypt, compactDecrypt } from "jose";
import { githubClient } from "../../github/client.ts";
import { type Grant, type OAuthApp, requestGrant } from "../../github/oauth.ts";
import { isDenied } from "../../github/refusal.ts";
import { currentUser, openRepository, readAccess } from "../../github/repository.ts";
import { trustIn } from "../../github/trust.ts";
import { isMapleError } from "../../review/error.ts";
import { type Membership, ownerAndRepo } from "../storage/registry.ts";
import type { Team } from "../team.ts";
import { findLive, fromNow } from "./credentials.ts";
import type { Browser } from "./sessions.ts";

const RECHECK_MS = 600_000;

// Not the hash that is stored, so a copy of the database opens nobody's GitHub token.
const keyOf = (secret: string) => createHash("sha256").update(`seal ${secret}`).digest();

function seal(grant: Grant, secret: string): Promise<string> {
  const sealing = new CompactEncrypt(Buffer.from(JSON.stringify(grant)));
  return sealing.setProtectedHeader({ alg: "dir", enc: "A256GCM" }).encrypt(keyOf(secret));
}

async function unseal(sealed: string, secret: string): Promise<Grant> {
  return JSON.parse(new TextDecoder().decode((await compactDecrypt(sealed, keyOf(secret))).plaintext));
}

export function signInApp({ settings: { clientId, githubApi } }: Team): OAuthApp | undefined {
  return clientId ? { clientId, apiUrl: githubApi } : undefined;
}

async function repositoriesOf({ storage }: Team): Promise<string[]> {
  return (await storage.registry.list("project")).flatMap(({ repository }) => repository ?? []);
}

async function isTrusted({ settings }: Team, token: string, login: string, fullName: string): Promise<boolean> {
  const repository = openRepository({ ...ownerAndRepo(fullName), token, apiUrl: settings.githubApi });
  try {
    const { isPrivate, canPush } = await readAccess(repository);
    if (isPrivate || canPush) return true;
    return ["trusted", "listed"].includes(await trustIn(repository, settings.trustedAuthors).ofSelf(login));
  } catch (error) {
    if (isDenied(error)) return false;
    throw error;
  }
}

/** Asks GitHub whose token this is, and which of the projects' repositories trust them. */
export async function membershipOf(team: Team, grant: Grant, secret: string): Promise<Membership> {
  const token = grant.access_token;
  const user = await currentUser(githubClient({ token, apiUrl: team.settings.githubApi }));
  const trustedOn: Membership["trustedOn"] = {};
  for (const name of await repositoriesOf(team)) trustedOn[name] = await isTrusted(team, token, user.id, name);
  return { user, trustedOn, checkedAt: fromNow(0), sealed: await seal(grant, secret) };
}

const isRejected = (error: unknown) => isMapleError(error) && error.kind === "unauthenticated";

async function recheck(team: Team, { session: { id }, secret }: Browser, member: Membership): Promise<void> {
  const { registry } = team.storage;
  async function store(next: Membership | undefined): Promise<void> {
    const session = await findLive(registry, "session", id);
    // Another server may have used up the refresh token a moment ago, and stored the next one.
    if (session && (next || session.member?.sealed === member.sealed))
      await registry.put("session", { ...session, member: next });
  }
  const grant = await unseal(member.sealed, secret);
  try {
    return await store(await membershipOf(team, grant, secret));
  } catch (error) {
    if (!isRejected(error)) throw error;
  }
  const [app, { refresh_token }] = [signInApp(team), grant];
  const fresh = app && refresh_token && (await requestGrant(app, { grant_type: "refresh_token", refresh_token }));
  if (!fresh || "error" in fresh) return store(undefined);
  // At once, because the old refresh token is spent whatever happens next.
  await store({ ...member, sealed: await seal(fresh, secret) });
  await store(await membershipOf(team, fresh, secret));
}

/** By session, so that two tabs do not both spend its refresh token. */
const rechecks = new Map<string, Promise<void>>();

/** The browser, with GitHub asked again if its last word is old. While GitHub is down, that word stands. */
export async function withCurrentMembership(team: Team, browser: Browser): Promise<Browser | undefined> {
  const { id, member } = browser.session;
  if (!member) return browser;
  const complete = (await repositoriesOf(team)).every((name) => name in member.trustedOn);
  if (complete && Date.now() - Date.parse(member.checkedAt) < RECHECK_MS) return browser;
  const running =
    rechecks.get(id) ??
    recheck(team, browser, member)
      .catch((error) => team.log("warn", "membership_not_checked", { client: `session:${id}`, error }))
      .finally(() => rechecks.delete(id));
  rechecks.set(id, running);
  await running;
  const session = await findLive(team.storage.registry, "session", id);
  return session && { ...browser, session };
}
