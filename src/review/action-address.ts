import {
  ASKING_VERBS,
  CHANGING_VERBS,
  DESTRUCTIVE_VERBS,
  NOUN_LIKE_VERBS,
  PROCEDURE_VERBS,
  RECORD_PARTS,
  SHOWN_NOUNS,
  wordsOfName,
} from "./action-words.ts";

const STATIC_FILE =
  /\.([cm]?[jt]sx?|vue|svelte|astro|mdx?|map|wasm|css|s[ac]ss|less|svg|png|jpe?g|gif|webp|avif|ico|woff2?|[ot]tf|mp[34]|webm|pdf)$/i;
/** A file of these types may be static, or a server's answer in that format. */
const DATA_FILE = /\.(json|html?|xml|txt)$/i;
const SERVER_SCRIPT = /\.(php|aspx?|ashx|jsp|do|action|cgi|cfm)$/i;
const MODULE_FOLDER = /^\/(@(vite|id|fs|react-refresh)|_nuxt|_next\/(static|image))\b|\/node_modules\//;
/** Below these, a path names an article or a picture, whatever its words. */
const LIBRARY_FOLDER = /^(docs?|help|guides?|reference|faq|support|wiki|icons?|assets|static|locales?|i18n)$/i;
/** Directly below these comes a title or a search term. */
const TITLE_FOLDER = /^(blog|news|tags?|topics?|search)$/i;
const API_FOLDER = /^(api|rpc|trpc|ajax|actions?|method)$/i;
const PROSE_WORDS = ["a", "an", "the", "to", "your", "and", "or", "vs"];
const MAX_NAME_WORDS = 4;

const COMMAND_PARAMETER = /^_?(action|act|do|op|operation|cmd|command|task|method|fn|func|intent)$/i;
const PATH_PARAMETER = /^(r|route)$/;
const WRITING_METHOD = /^(post|put|patch|delete)$/i;
/** These choose how a list or a page is shown, and name no record. */
const VIEW_PARAMETER =
  /^(page|per_?page|page_?size|limit|offset|cursor|sort.*|order_?by|dir|q|query|search|filter.*|status|tab|step|view|year|month|from|to|lang|locale|next|redirect.*|return.*|callback_?url|utm_.*|maple-.*|_rsc|_|t|v)$/i;
const ONE_TIME_PARAMETER =
  /^((confirm(ation)?|verif(y|ication)|activation|unlock|magic|login)_?(token|code|key)|token_hash|oobCode)$/i;
const TOKEN_PARAMETER = /token|^(code|key|otp|ticket)$/i;
/** A link from an email, which works once. */
const ONE_TIME_PATH = /magic|verification|confirmation|activation|one-?time|callback\/(email|resend|nodemailer)/i;
const PLURAL = /[^s]s$/;
const LONG_TOKEN = /^(?=.*\d)[\w.~=-]{20,}$|^REDACTED$/;

const isId = (segment = "") => /^\d+$|^(?=.*\d)[\w.~=-]{6,}$|^REDACTED$/.test(segment);
const isYear = (segment = "") => /^(19|20)\d\d$/.test(segment);

/** The word in which a short name has its verb: the first, as in `deleteUser`, or the last, as in `user.delete`. */
function hasVerb(name: string, verbs: Set<string>): boolean {
  const words = wordsOfName(name);
  const [first = ""] = words;
  const last = words.at(-1) ?? "";
  if (words.length > MAX_NAME_WORDS || words.some((word) => PROSE_WORDS.includes(word))) return false;
  if (ASKING_VERBS.has(first) || SHOWN_NOUNS.has(last)) return false;
  const [procedure = ""] = wordsOfName(name.split(".").at(-1) ?? "");
  return !ASKING_VERBS.has(procedure) && [first, last, procedure].some((word) => verbs.has(word));
}

const segmentsOf = (path: string) => path.replace(SERVER_SCRIPT, "").replace(DATA_FILE, "").split("/").filter(Boolean);

function pathActs(path: string, parameterNames: string[]): boolean {
  const namesRecord = parameterNames.some((name) => !VIEW_PARAMETER.test(name));
  const segments = segmentsOf(path);
  const isFile = DATA_FILE.test(path) && !path.startsWith("/_next/data/");
  if (SHOWN_NOUNS.has(segments.at(-1) ?? "")) return false;
  return segments.some((segment, at) => {
    const before = segments.slice(0, at);
    const after = segments[at + 1];
    const inApi = before.some((folder) => API_FOLDER.test(folder));
    const hasObject = namesRecord || before.some(isId) || (isId(after) && !isYear(after));
    const isContent = before.some((folder) => LIBRARY_FOLDER.test(folder)) || TITLE_FOLDER.test(before.at(-1) ?? "");
    if (!hasObject && (isContent || (isFile && !inApi))) return false;
    if (hasVerb(segment, DESTRUCTIVE_VERBS)) return true;
    const isProcedure = /[a-z][A-Z]|\./.test(segment) && (inApi || hasObject);
    if (isProcedure && hasVerb(segment, PROCEDURE_VERBS)) return true;
    // Checking a session is a read, and the form for a new password spends its token only when it is sent.
    if (/^(verify.?(session|token|auth)|reset.?password|password.?reset)$/i.test(segment)) return false;
    // `/claim/7` and `/pay-rates?employee=7` are records, where `/orders/7/archive` and `/archive?id=7` are actions.
    if (!isProcedure && hasVerb(segment, NOUN_LIKE_VERBS)) {
      return NOUN_LIKE_VERBS.has(segment) && !after && (isId(before.at(-1)) || parameterNames.includes("id"));
    }
    const endsPath = after === undefined || isId(after) || LONG_TOKEN.test(after);
    return endsPath && (hasObject || isProcedure) && hasVerb(segment, CHANGING_VERBS);
  });
}

function parameterActs([name, value]: [string, string]): boolean {
  if (ONE_TIME_PARAMETER.test(name)) return true;
  if (PATH_PARAMETER.test(name)) return pathActs(value, ["id"]);
  if (COMMAND_PARAMETER.test(name)) {
    const verbs = [DESTRUCTIVE_VERBS, CHANGING_VERBS, PROCEDURE_VERBS];
    return WRITING_METHOD.test(value) || verbs.some((each) => hasVerb(value, each));
  }
  // As in `?delete=7`, `?remove_id=7` and `?logout`.
  const [verb = "", object = "id"] = wordsOfName(name);
  if (!["id", "ids", "item", "all"].includes(object) || ["false", "0"].includes(value)) return false;
  return DESTRUCTIVE_VERBS.has(verb) || (CHANGING_VERBS.has(verb) && isId(value) && !isYear(value));
}

/** A module, a style sheet, a font or a picture that is served as a file. */
const isStaticFile = ({ pathname }: URL) => STATIC_FILE.test(pathname) || MODULE_FOLDER.test(pathname);

/** Whether a GET of this address would, to judge by its words, change something or use up a token. */
export function addressReadsAsAction(url: URL): boolean {
  const parameters = [...url.searchParams];
  if (isStaticFile(url)) return parameters.some((each) => COMMAND_PARAMETER.test(each[0]) && parameterActs(each));
  if (parameters.some(parameterActs)) return true;
  const hasToken =
    parameters.some(([name]) => TOKEN_PARAMETER.test(name)) || LONG_TOKEN.test(segmentsOf(url.pathname).at(-1) ?? "");
  if (hasToken && ONE_TIME_PATH.test(url.pathname)) return true;
  return pathActs(url.pathname, [...url.searchParams.keys()]);
}

/** Whether an address says that it only shows something, where most say neither that nor the opposite. */
export function addressReadsAsView(url: URL): boolean {
  const words = wordsOfName(segmentsOf(url.pathname).at(-1) ?? "");
  const isDataFile = DATA_FILE.test(url.pathname) && /\/(locales?|i18n|assets|static)\//.test(url.pathname);
  return (
    isStaticFile(url) || isDataFile || ["preview", "dialog", "modal", "count", "impact"].includes(words.at(-1) ?? "")
  );
}

/**
 * Whether an address does something to one record, for all that its name says: `/notes/6/star` does, where
 * `/notes/6/comments` and `/users/3/profile` name a part to show.
 */
export function addressMayActOnRecord({ pathname }: URL): boolean {
  const [name = "", id] = segmentsOf(pathname).reverse();
  const words = wordsOfName(name);
  const last = words.at(-1) ?? "";
  const isPart = PLURAL.test(last) || SHOWN_NOUNS.has(last) || RECORD_PARTS.has(last);
  return isId(id) && !isYear(id) && !isId(name) && !isPart && !ASKING_VERBS.has(words[0] ?? "");
}

/** An address without what only pages, sorts or filters it, so that two requests for one list are equal. */
export function withoutViewParameters(url: URL): string {
  const kept = [...url.searchParams].filter(
    ([name]) => /^(status|to|step|t|v)$/i.test(name) || !VIEW_PARAMETER.test(name),
  );
  return `${url.origin}${url.pathname}?${new URLSearchParams(kept)}`;
}
