import { isRecord } from "../../review/recipe.ts";
import { readJson } from "../json.ts";
import { type Exchange, FAILURES, isSafe, type Outgoing } from "./exchange.ts";

const FIELDS = /^(query|operationName|variables|extensions|documentId|id|name)$/;
const STRINGS_AND_COMMENTS = /"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|#.*/g;

/** The operations in a document. One with no name goes by its first field. */
function operationsIn(document: string) {
  const operations = [];
  let depth = 0;
  let heading = "";
  const source = document.replace(STRINGS_AND_COMMENTS, " ");
  for (const { 0: token, index } of source.matchAll(/[{}()]|[^{}()]+/g)) {
    if (token === "{" && !depth) {
      const [, type = "query", name] = /^[\s,]*(\w+)\s*(\w+)?/.exec(heading) ?? [];
      const field = /[a-z_]\w*/i.exec(source.slice(index, index + 200))?.[0];
      if (/^(query|mutation|subscription)$/.test(type)) operations.push({ type, name: name ?? field });
      heading = "";
    }
    if (token === "{" || token === "(") depth++;
    else if (token === "}" || token === ")") depth--;
    else if (!depth) heading += token;
  }
  return operations;
}

function callOf(request: unknown, method: string): Exchange["calls"][number] | undefined {
  // A REST write can hold a `query` too, as when a search is saved, but it has other fields beside it.
  if (!isRecord(request) || !(isSafe(method) || Object.keys(request).every((key) => FIELDS.test(key))))
    return undefined;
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

export function graphqlExchange({ method, url, body }: Outgoing): Exchange | undefined {
  if (method !== "GET" && method !== "POST") return undefined;
  const sent = method === "GET" ? Object.fromEntries(url.searchParams) : readJson(body);
  const calls = [sent].flat().map((request) => callOf(request, method));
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
