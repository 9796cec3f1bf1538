import { isRecord } from "../../review/recipe.ts";
import { readJson } from "../json.ts";
import { type ApiExchange, FAILURES, isSafe, type OutgoingRequest } from "./exchange.ts";

const REQUEST_FIELDS = ["query", "operationName", "variables", "extensions", "documentId", "id", "name"];
const OPERATION_TYPES = ["query", "mutation", "subscription"];

const BLOCK_STRING = /"""[\s\S]*?"""/;
const STRING = /"(?:\\.|[^"\\\n])*"/;
const COMMENT = /#.*/;
const STRINGS_AND_COMMENTS = new RegExp(`${BLOCK_STRING.source}|${STRING.source}|${COMMENT.source}`, "g");
const BRACKET_OR_TEXT = /[{}()]|[^{}()]+/g;
/** What stands before a definition's first brace, as in `query Orders`. */
const HEADING = /^[\s,]*(?<type>\w+)\s*(?<name>\w+)?/;
const FIELD_NAME = /[a-z_]\w*/i;
const MAX_CHARS_TO_FIRST_FIELD = 200;

/** The operations in a document. One with no name goes by its first field. */
function operationsIn(document: string) {
  const operations = [];
  let depth = 0;
  let heading = "";
  const source = document.replace(STRINGS_AND_COMMENTS, " ");
  for (const match of source.matchAll(BRACKET_OR_TEXT)) {
    const [token] = match;
    if (token === "{" && !depth) {
      const { type = "query", name } = HEADING.exec(heading)?.groups ?? {};
      const field = FIELD_NAME.exec(source.slice(match.index, match.index + MAX_CHARS_TO_FIRST_FIELD))?.[0];
      if (OPERATION_TYPES.includes(type)) operations.push({ type, name: name ?? field });
      heading = "";
    }
    if (token === "{" || token === "(") depth++;
    else if (token === "}" || token === ")") depth--;
    else if (!depth) heading += token;
  }
  return operations;
}

export function graphqlCall(request: unknown, method: string): ApiExchange["calls"][number] | undefined {
  if (!isRecord(request)) return undefined;
  // A REST write can hold a `query` too, as when a search is saved, but it has other fields beside it.
  if (!isSafe(method) && Object.keys(request).some((key) => !REQUEST_FIELDS.includes(key))) return undefined;
  const { query, operationName, extensions, documentId, variables } = request;
  const named = typeof operationName === "string" && operationName;
  if (typeof query !== "string") {
    // A persisted operation does not say whether it is a mutation.
    return named && (extensions || documentId || variables)
      ? { key: `graphql:${named}`, writes: !isSafe(method) }
      : undefined;
  }
  const operations = operationsIn(query);
  const chosen = operations.filter(({ name }) => name === named);
  const name = named || operations[0]?.name;
  if (!operations.length || !name) return undefined;
  const writes = (chosen.length ? chosen : operations).some(({ type }) => type === "mutation");
  return { key: `graphql:${name}`, writes };
}

export function graphqlExchange({ method, url, body }: OutgoingRequest): ApiExchange | undefined {
  if (method !== "GET" && method !== "POST") return undefined;
  const sent = method === "GET" ? Object.fromEntries(url.searchParams) : readJson(body);
  const calls = [sent].flat().map((request) => graphqlCall(request, method));
  if (!calls.length || !calls.every((call) => call !== undefined)) return undefined;
  return {
    calls,
    batched: Array.isArray(sent),
    withData: (entry, change) => (isRecord(entry) && entry.data ? { ...entry, data: change(entry.data) } : undefined),
    failure(state) {
      const { code, message } = FAILURES[state];
      return { data: null, errors: [{ message, extensions: { code } }] };
    },
    status: () => 200,
  };
}
