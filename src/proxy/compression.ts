import type { Transform } from "node:stream";
import { constants, createBrotliDecompress, createUnzip } from "node:zlib";

// Like a browser, these show as much of a cut-off or empty body as there is.
const unzip = () => createUnzip({ finishFlush: constants.Z_SYNC_FLUSH });
const unbrotli = () => createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH });

const DECOMPRESSORS = new Map<string, () => Transform>([
  ["gzip", unzip],
  ["deflate", unzip],
  ["br", unbrotli],
]);

/** An `Accept-Encoding` header without the encodings that the proxy could not read a page in. */
export function readableEncodings(acceptEncoding: string): string {
  const nameOf = (offer: string) => /\w+/.exec(offer)?.[0] ?? "";
  const readable = acceptEncoding.split(",").filter((offer) => DECOMPRESSORS.has(nameOf(offer)));
  return readable.join(",").trim() || "identity";
}

/** The streams that undo a `Content-Encoding`, in the order to apply them. Undefined if an encoding is unknown. */
export function decompressorsFor(contentEncoding: string): Transform[] | undefined {
  const names = contentEncoding.toLowerCase().match(/\w+/g) ?? [];
  const factories = names.filter((name) => name !== "identity").map((name) => DECOMPRESSORS.get(name));
  if (!factories.every((create) => create !== undefined)) return undefined;
  return factories.reverse().map((create) => create());
}
