/** What only the browser can set on a response that it fetched. */
type Provenance = Pick<Response, "url" | "type" | "redirected">;

const STATUS_TEXTS: Record<number, string> = {
  200: "OK",
  207: "Multi-Status",
  403: "Forbidden",
  500: "Internal Server Error",
};
const BODY_READERS = ["arrayBuffer", "blob", "bytes", "formData", "json", "text"];

function define(target: object, fields: object) {
  for (const [name, value] of Object.entries(fields)) {
    Object.defineProperty(target, name, { value, configurable: true, writable: true });
  }
}

function refuseChange(): never {
  throw new TypeError("The headers of a fetched response are immutable.");
}

/** Makes a response, and each of its clones, behave as one that the browser fetched under `signal`. */
function asFetched(response: Response, provenance: Provenance, signal: AbortSignal): Response {
  const clone = response.clone.bind(response);
  define(response, { ...provenance, clone: () => asFetched(clone(), provenance, signal) });
  define(response.headers, { set: refuseChange, append: refuseChange, delete: refuseChange });
  for (const name of BODY_READERS.filter((reader) => reader in response)) {
    const read = Reflect.get(response, name).bind(response);
    define(response, { [name]: () => (signal.aborted ? Promise.reject(signal.reason) : read()) });
  }
  return response;
}

function provenanceOf(request: Request, real: Response | undefined): Provenance {
  const address = Object.assign(new URL(request.url), { hash: "" });
  return {
    // The real request may have gone to the original of a copied item.
    url: real?.redirected ? real.url : address.href,
    type: real?.type ?? (address.origin === origin ? "basic" : "cors"),
    redirected: real?.redirected ?? false,
  };
}

interface MockedContent {
  body: string | ReadableStream;
  status: number;
  headers: Headers;
}

/** The answer to `request`, with this content in place of that of the `real` one, if the server was asked. */
export function mockedResponse(request: Request, real: Response | undefined, content: MockedContent): Response {
  const { body, status, headers } = content;
  const hasLength = typeof body === "string" && (!real || headers.has("content-length"));
  // An app that kept this content under the real tag would be told later that it is still current.
  for (const name of ["content-length", "content-encoding", "etag"]) headers.delete(name);
  if (hasLength) headers.set("content-length", `${new Blob([body]).size}`);
  const statusText = real?.status === status ? real.statusText : STATUS_TEXTS[status];
  return asFetched(new Response(body, { status, statusText, headers }), provenanceOf(request, real), request.signal);
}
