import { identify } from "../mock/protocols/identify.ts";
import {
  addressMayActOnRecord,
  addressReadsAsAction,
  addressReadsAsView,
  withoutViewParameters,
} from "../review/action-address.ts";
import type { NamedRead } from "../review/named-read.ts";
import { opensSession, type PausedRequest } from "./session-requests.ts";

/** `drop` refuses a request without reporting it. */
export type RequestRuling = "send" | "block" | "drop";

export interface RequestRules {
  /** `type` is Chromium's name for what the request loads, such as `Script`. */
  rule(request: PausedRequest, type: string): RequestRuling;
  /** Call this for each step. While wary, a GET is sent only if it is known to be a read. */
  setWary(wary: boolean): void;
}

/** Next.js asks with a POST where an error's stack points in the source. */
const DEV_SERVER_READ = /^\/__nextjs_original-stack-frames?$/;
/** Logs and tools of a dev server, which the page does not need and the app did not write. */
const DEV_SERVER_TOOL = /^\/(__nextjs|__vite|@vite|__nuxt_devtools|__webpack|__open-in-editor)|\/api\/auth\/_log$/;
/** The replay itself asks Maple's route which commit is served. */
const ROUTE_CONTEXT = /\/context$/;
const CODE_TYPES = ["Script", "Stylesheet", "Font"];
const OVERRIDE_HEADERS = ["x-http-method-override", "x-http-method", "x-method-override"];

function namesRequest(read: NamedRead, { method, url }: PausedRequest): boolean {
  if (!("method" in read) || read.method !== method) return false;
  const hasQuery = read.query.every(([name, value]) => url.searchParams.getAll(name).join() === value);
  return hasQuery && new RegExp(read.pattern).test(url.host + url.pathname);
}

/** Decides which requests of one replay may go out. */
export function createRequestRules(reads: NamedRead[]): RequestRules {
  const sent = new Set<string>();
  const namedKeys = reads.flatMap((read) => ("operation" in read ? `graphql:${read.operation}` : []));
  let wary = false;
  let inSteps = false;

  function mayGet({ url }: PausedRequest, type: string): boolean {
    if (addressReadsAsAction(url)) return false;
    const address = withoutViewParameters(url);
    // A script with a query and no file name is a call in disguise, as in JSONP.
    const isCode = CODE_TYPES.includes(type) && (type !== "Script" || !url.search);
    const isKnown = isCode || sent.has(address) || addressReadsAsView(url) || ROUTE_CONTEXT.test(url.pathname);
    // A page's own address is asked for by a link, and its data by a script.
    const mayAct = inSteps && type !== "Document" && !url.searchParams.has("_rsc") && addressMayActOnRecord(url);
    if ((wary || mayAct) && !isKnown) return false;
    sent.add(address);
    return true;
  }

  function onlyReads(request: PausedRequest, type: string): boolean {
    const { method, url, body, headers } = request;
    // A preflight changes nothing, and the request that it is for is judged by itself.
    if (method === "OPTIONS") return "access-control-request-method" in headers;
    if (reads.some((read) => namesRequest(read, request))) return true;
    const calls = identify(method, url.href, body)?.calls.filter(({ key }) => key.startsWith("graphql:")) ?? [];
    const isGet = method === "GET" || method === "HEAD";
    // A search's `?query={…}` looks like GraphQL too, so a GET's address still counts.
    if (calls.length && calls.every(({ key, writes }) => !writes || namedKeys.includes(key))) {
      return !isGet || !addressReadsAsAction(url);
    }
    return isGet ? !calls.length && mayGet(request, type) : opensSession(request);
  }

  return {
    rule(request, type) {
      const { pathname } = request.url;
      const override = OVERRIDE_HEADERS.map((name) => request.headers[name]).find(Boolean);
      if (DEV_SERVER_READ.test(pathname)) return "send";
      if (DEV_SERVER_TOOL.test(pathname)) return request.method === "GET" ? "send" : "drop";
      return onlyReads({ ...request, method: override?.toUpperCase() ?? request.method }, type) ? "send" : "block";
    },
    setWary(value) {
      wary = value;
      inSteps = true;
    },
  };
}
