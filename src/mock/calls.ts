import { identify } from "./protocols/identify.ts";
import type { Sent } from "./tap.ts";

/** The API calls among the page's requests, by key in the order first made, and whether each writes. */
export async function callsMade(sent: Sent[]): Promise<Map<string, boolean>> {
  const calls = new Map<string, boolean>();
  for (const { method, url, body, contentType } of sent) {
    const text = body instanceof Request ? await body.clone().text() : body;
    for (const { key, writes } of identify(method, url, text)?.calls ?? []) {
      if (writes || /json/.test(contentType ?? "json")) calls.set(key, writes);
    }
  }
  return calls;
}
