import { identify } from "./protocols/identify.ts";
import type { SentRequest } from "./requests.ts";

/** The API calls among the page's requests, by key in the order first made, and whether each writes. */
export async function callsMade(sent: SentRequest[]): Promise<Map<string, boolean>> {
  const calls = new Map<string, boolean>();
  for (const { method, url, body, contentType } of sent) {
    const text = body instanceof Request ? await body.clone().text() : body;
    for (const { key, writes } of identify(method, url, text)?.calls ?? []) {
      // A request that is still waiting for its answer has no content type yet.
      const mayBeJson = contentType?.includes("json") ?? true;
      if (writes || mayBeJson) calls.set(key, writes);
    }
  }
  return calls;
}
