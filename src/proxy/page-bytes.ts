import { Transform } from "node:stream";
import sniffEncoding from "html-encoding-sniffer";

/** Takes a page piece by piece, and gives back as much of it as is ready. */
export type MarkupEdit = (text: string, isLast: boolean) => string;

interface Codec {
  decode(bytes: Buffer, isLast: boolean): string;
  encode(text: string): Buffer;
}

const LONGEST_BOM_BYTES = 3;

/**
 * Outside UTF-16, markup is ASCII in every character set of the web. Read as latin1, the page's other bytes come back
 * unchanged, so it does not matter which set the browser decides on.
 */
const BYTE_FOR_BYTE: Codec = {
  decode: (bytes) => bytes.toString("latin1"),
  encode: (text) => Buffer.from(text, "latin1"),
};

function codecFor(start: Buffer, charset: string | undefined): Codec {
  // Only a byte-order mark or the header can declare UTF-16, so there is no need to wait for a `<meta>`.
  const encoding = sniffEncoding(start.subarray(0, LONGEST_BOM_BYTES), { transportLayerEncodingLabel: charset });
  if (encoding !== "UTF-16LE" && encoding !== "UTF-16BE") return BYTE_FOR_BYTE;
  const decoder = new TextDecoder(encoding, { ignoreBOM: true });
  return {
    decode: (bytes, isLast) => decoder.decode(bytes, { stream: !isLast }),
    encode(text) {
      const littleEndian = Buffer.from(text, "utf16le");
      return encoding === "UTF-16BE" ? littleEndian.swap16() : littleEndian;
    },
  };
}

/** Edits a page's markup as it streams, and leaves the page in its own encoding. `charset` is from its `Content-Type`. */
export function editBytes(edit: MarkupEdit, charset: string | undefined): Transform {
  let codec: Codec | undefined;
  let start = Buffer.alloc(0);

  function step(chunk: Buffer, isLast: boolean): Buffer | undefined {
    if (codec) return codec.encode(edit(codec.decode(chunk, isLast), isLast));
    start = Buffer.concat([start, chunk]);
    if (start.length < LONGEST_BOM_BYTES && !isLast) return undefined;
    codec = codecFor(start, charset);
    return step(start, isLast);
  }

  return new Transform({
    transform: (chunk, _encoding, done) => done(null, step(chunk, false)),
    flush: (done) => done(null, step(Buffer.alloc(0), true)),
  });
}
