import { Transform } from "node:stream";

/** Takes a page piece by piece, and gives back as much of it as is ready. */
export type MarkupEdit = (text: string, isLast: boolean) => string;

type Layout = "bytes" | "utf-16le" | "utf-16be";

function layoutOf(start: Buffer, contentType: string): Layout {
  if (start[0] === 0xff && start[1] === 0xfe) return "utf-16le";
  if (start[0] === 0xfe && start[1] === 0xff) return "utf-16be";
  const declared = /charset="?utf-16(be)?/i.exec(contentType);
  return declared ? (declared[1] ? "utf-16be" : "utf-16le") : "bytes";
}

/**
 * Edits a page's markup as it streams, and keeps every other byte. The page is never decoded: markup is ASCII, which
 * takes two bytes a letter in UTF-16 and one in every other character set of the web.
 */
export function editBytes(edit: MarkupEdit, contentType: string): Transform {
  let layout: Layout | undefined;
  let held = Buffer.alloc(0);

  function step(chunk: Buffer, isLast: boolean): Buffer {
    const bytes = Buffer.concat([held, chunk]);
    if (bytes.length >= 2 || isLast) layout ??= layoutOf(bytes, contentType);
    const usable = layout === "bytes" ? bytes.length : bytes.length - (bytes.length % 2);
    held = bytes.subarray(usable);
    const encoding = layout === "bytes" ? "latin1" : "utf16le";
    const inOrder = (buffer: Buffer) => (layout === "utf-16be" ? buffer.swap16() : buffer);
    const edited = inOrder(Buffer.from(edit(inOrder(bytes.subarray(0, usable)).toString(encoding), isLast), encoding));
    return isLast ? Buffer.concat([edited, held]) : edited;
  }

  return new Transform({
    transform: (chunk, _encoding, done) => done(null, step(chunk, false)),
    flush: (done) => done(null, step(Buffer.alloc(0), true)),
  });
}
