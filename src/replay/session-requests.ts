import { readJson } from "../mock/json.ts";
import { wordsOfName } from "../review/action-words.ts";
import { isRecord } from "../review/recipe.ts";

/** A request, with its headers' names in lower case. */
export interface PausedRequest {
  method: string;
  url: URL;
  body: string;
  headers: Record<string, string>;
}

/** Folders that say nothing about what is in them. */
const PLAIN_FOLDER = /^(api|v\d+|rest|public|trpc|rpc)$/;
const AUTH_FOLDER = /^_?(auth|authn|authentication|oauth2?|oidc|openid-connect|connect|sso|identity|jwt)$/;
const USER_FOLDER = /^(users?|accounts?|me)$/;
/** Names, without their separators. */
const RENEWS =
  /^((refresh|renew)(access|auth|id|user)?(token|tokens|session|jwt|auth)|(token|session|auth)(refresh|renew))$/;
const SIGNS_IN = /^(login|signin|authenticate)$/;
const OPENS = /^(session|token|refresh|renew|csrf|csrftoken|getsession|sessionlogin)$/;
const GRANT = /grant_type"?\s*[=:]\s*"?(refresh_token|authorization_code|client_credentials|password|pkce|id_token)\b/;

const SERVICE_PATHS = [
  // Firebase, whose `accounts:signUp`, `accounts:update` and `accounts:delete` are writes.
  /\/v1\/accounts:(lookup|signInWithCustomToken|signInWithPassword|signInWithIdp)$/,
  /\/google\.firestore\.v1\.Firestore\/Listen\/channel$/,
  // NextAuth and Clerk.
  /\/auth\/callback\/credentials$/,
  /\/v1\/(client\/sessions\/\w+\/(tokens(\/[\w-]+)?|touch)|dev_browser)$/,
  // What Pusher and Ably ask before they connect.
  /\/(broadcasting|pusher)\/(user-)?auth$|\/keys\/[^/]+\/requestToken$/,
];
const COGNITO_CALL =
  /^AWSCognitoIdentity(ProviderService\.(InitiateAuth|RespondToAuthChallenge|GetTokensFromRefreshToken|GetUser)|Service\.(GetId|GetCredentialsForIdentity))$/;
/** Socket.IO's packets for ping, pong and connect. Its events begin with 42. */
const SOCKET_IO_HANDSHAKE = /^(\d+:)?(2|3|40.*)$/s;
const PACKET_SEPARATOR = "\x1e";

const bare = (name: string) => wordsOfName(name).join("");

/** A sign-in with an address and no password sends a link or a code to somebody, or counts as a failed attempt. */
const lacksPassword = (body: string) =>
  /email|phone|user_?name/i.test(body) && !/(pass(word)?|pwd)(%5D)?("\s*:\s*"[^"]|=[^&])/i.test(body);

function pathOpensSession({ url, body }: PausedRequest): boolean {
  // A procedure such as `auth.refresh` is read as a path.
  const folders = url.pathname.split(/[/.]/).filter(Boolean);
  const name = bare(folders.pop() ?? "");
  const telling = folders.map((folder) => folder.toLowerCase()).filter((folder) => !PLAIN_FOLDER.test(folder));
  const parent = telling.at(-1);
  const inAuth = parent !== undefined && AUTH_FOLDER.test(parent);
  const isOwn = parent === undefined || inAuth;
  const isUsers = isOwn || USER_FOLDER.test(parent);
  if (name === "token" && GRANT.test(url.search + body)) return true;
  if (RENEWS.test(name)) return isUsers;
  if (SIGNS_IN.test(name)) return isUsers && !lacksPassword(body);
  if (["refresh", "renew"].includes(name) && /^(token|session)$/.test(parent ?? "")) return true;
  return (OPENS.test(name) && isOwn) || (["sessions", "guest", "anonymous"].includes(name) && inAuth);
}

/** The fields that a GraphQL document's operations select at their top, by their real names and not their aliases. */
function topFields(document: string): string[] {
  let depth = 0;
  let top = "";
  for (const character of document
    .replace(/"""[\s\S]*?"""|"(?:\\.|[^"\\])*"|#.*/g, " ")
    .replace(/\bfragment\b[^{]*\{/g, "({")) {
    if ("{(".includes(character)) depth++;
    else if ("})".includes(character)) depth--;
    top += depth === 1 && !"{}()".includes(character) ? character : " ";
  }
  return top.replace(/\w+\s*:|@\w+/g, " ").match(/\w+/g) ?? [];
}

function renewsByGraphql(operation: unknown): boolean {
  if (!isRecord(operation)) return false;
  const { query, operationName, extensions, documentId } = operation;
  const persistedName = (extensions || documentId) && typeof operationName === "string" ? [operationName] : [];
  // The variables' declarations are in brackets at the top too.
  const names = typeof query === "string" ? topFields(query.replace(/\(\s*\$[^)]*\)/g, "")) : persistedName;
  const fields = names.filter((name) => name !== "__typename").map(bare);
  return fields.length > 0 && fields.every((name) => RENEWS.test(name) || name === "refresh");
}

function connectsSocket({ url, body }: PausedRequest): boolean {
  if (url.pathname.endsWith("/negotiate") && url.searchParams.has("negotiateVersion")) return true;
  return url.searchParams.has("EIO") && body.split(PACKET_SEPARATOR).every((each) => SOCKET_IO_HANDSHAKE.test(each));
}

/** Whether a POST only opens or renews a session, without which an app shows nothing but its login. */
export function opensSession(request: PausedRequest): boolean {
  const { method, url, body, headers } = request;
  // Rails and Laravel sign out with a POST to the session that stands for a DELETE.
  if (method !== "POST" || /\b_method\b|(log|sign)_?out/i.test(url.search) || /(^|[&"])_method["=]/.test(body))
    return false;
  const operations = [readJson(body)].flat();
  return (
    pathOpensSession(request) ||
    SERVICE_PATHS.some((path) => path.test(url.pathname)) ||
    COGNITO_CALL.test(headers["x-amz-target"] ?? "") ||
    connectsSocket(request) ||
    (operations.length > 0 && operations.every(renewsByGraphql))
  );
}
