import { createHash } from "node:crypto";
import { CompactEncrypt, compactDecrypt } from "jose";
import type { OAuthApp, UserToken } from "../../github/index.ts";
import {
  currentUser,
  githubClient,
  isDenied,
  openRepository,
  readAccess,
  renewUserToken,
  trustIn,
} from "../../github/index.ts";
import { sharedWork } from "../../queue/shared-work.ts";
import { isMapleError } from "../../review/error.ts";
import { type Membership, ownerAndRepo } from "../storage/registry.ts";
import type { Browser, Team } from "../team.ts";
import { findLive, fromNow } from "./credentials.ts";

const RECHECK_MS = 600_000;

// Not the hash that is stored, so a copy of the database opens nobody's GitHub token.
const keyOf = (secret: string) => createHash("sha256").update(`seal ${secret}`).digest();

function seal(grant: UserToken, secret: string): Promise<string> {
  const sealing = new CompactEncrypt(Buffer.from(JSON.stringify(grant)));
  return sealing.setProtectedHeader({ alg: "dir", enc: "A256GCM" }).encrypt(keyOf(secret));
}

async function unseal(sealed: string, secret: string): Promise<UserToken> {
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
export async function membershipOf(team: Team, grant: UserToken, secret: string): Promise<Membership> {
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
  const app = signInApp(team);
  const fresh = app && grant.refresh_token && (await renewUserToken(app, grant.refresh_token));
  if (!fresh) return store(undefined);
  // At once, because the old refresh token is spent whatever happens next.
  await store({ ...member, sealed: await seal(fresh, secret) });
  await store(await membershipOf(team, fresh, secret));
}

/** Two tabs of one session share a check, so that they do not both spend its refresh token. */
const sharedRecheck = sharedWork<void>();

/** The browser, with its membership checked again if the last check is old. While GitHub is down, that check stands. */
export async function withCurrentMembership(team: Team, browser: Browser): Promise<Browser | undefined> {
  const { id, member } = browser.session;
  if (!member) return browser;
  const complete = (await repositoriesOf(team)).every((name) => name in member.trustedOn);
  if (complete && Date.now() - Date.parse(member.checkedAt) < RECHECK_MS) return browser;
  const logFailure = (error: unknown) => team.log("warn", "membership_not_checked", { client: `session:${id}`, error });
  await sharedRecheck(id, () => recheck(team, browser, member).catch(logFailure));
  const session = await findLive(team.storage.registry, "session", id);
  return session && { ...browser, session };
}
