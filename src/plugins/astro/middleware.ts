const GAP = /(?:\s|<!--[\s\S]*?-->)*/.source;
const ATTRIBUTES = /(?:\s(?:"[^"]*"|'[^']*'|[^"'>])*)?/.source;
/** What a document has before its first script may come. Astro gives every page a doctype, and no partial. */
const OPENING = new RegExp(
  `^(?:\xEF\xBB\xBF)?${GAP}<!doctype[^>]*>(?:${GAP}<html${ATTRIBUTES}>)?(?:${GAP}<head${ATTRIBUTES}>)?`,
  "i",
);
/** Once a whole tag of another kind has come, the opening is over. */
const OTHER_TAG = /<(?!html\b|head\b)[a-z][^>]*>/i;
const COMMENT = /<!--[\s\S]*?(-->|$)/g;
const OVERLAY_SCRIPT = /^<script src="[^"]*\/maple\/overlay\.js"/;
const MAX_OPENING_BYTES = 16_384;

/** One character for each byte, so that offsets in the text are offsets in the page, whatever its encoding. */
const asText = (bytes: Uint8Array) => String.fromCharCode(...bytes.subarray(0, MAX_OPENING_BYTES));

/** Holds a page back only until its opening has come, so that it still streams. */
function insertingScript(script: string): TransformStream<Uint8Array, Uint8Array> {
  let held: Uint8Array[] | undefined = [];
  let text = "";

  function release(controller: TransformStreamDefaultController<Uint8Array>): void {
    let at = OPENING.exec(text)?.[0].length ?? -1;
    // A page comes through twice after a rewrite, or if a config has both the integration and the Vite plugin.
    if (OVERLAY_SCRIPT.test(text.slice(at))) at = -1;
    for (const chunk of held ?? []) {
      const isHere = at > 0 && at <= chunk.length;
      const parts = isHere ? [chunk.subarray(0, at), new TextEncoder().encode(script), chunk.subarray(at)] : [chunk];
      for (const part of parts) controller.enqueue(part);
      at -= chunk.length;
    }
    held = undefined;
  }

  return new TransformStream({
    transform(chunk, controller) {
      if (!held) return controller.enqueue(chunk);
      held.push(chunk);
      text += asText(chunk);
      if (text.length >= MAX_OPENING_BYTES || OTHER_TAG.test(text.replace(COMMENT, ""))) release(controller);
    },
    flush: release,
  });
}

/** Astro middleware that puts a script element first in each page. It also runs where a build renders a page. */
export function addingScript(script: string) {
  return async (_context: unknown, next: () => Promise<Response>): Promise<Response> => {
    const response = await next();
    const { body, headers } = response;
    const isHtml = /^text\/html\b/i.test(headers.get("content-type") ?? "");
    if (!body || !isHtml || headers.has("content-encoding")) return response;
    const page = new Response(body.pipeThrough(insertingScript(script)), response);
    page.headers.delete("content-length");
    return page;
  };
}
