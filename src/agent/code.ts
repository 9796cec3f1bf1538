import { readAtCommit, readBlob, readSourceFile, renamedSince } from "../git/source-file.ts";
import { oneLine, shorten } from "../review/describe.ts";
import { parseSource } from "../review/source.ts";
import { followLine } from "./follow-line.ts";

export interface Code {
  path: string;
  line: number;
  /** Numbered lines, with `>` before the one meant. */
  excerpt: string;
}

/** A place in the code, and the version of its file that the page was built from. */
export interface Place {
  source?: string | undefined;
  blob?: string | undefined;
  commit?: string | undefined;
}

const MAX_LINE_CHARS = 200;

const linesOf = (text: string) => text.replace(/(\r\n|[\r\n])$/, "").split(/\r\n|[\r\n]/);

function excerptOf(lines: readonly string[], line: number, radius: number, column = 1): string {
  const first = Math.max(1, line - radius);
  return lines
    .slice(first - 1, line + radius)
    .map((text, index) => {
      const meant = first + index === line;
      const cut = meant && column > MAX_LINE_CHARS / 2 && text.length > MAX_LINE_CHARS;
      const shown = shorten(cut ? `…${text.slice(column - 20)}` : text, MAX_LINE_CHARS);
      return `${meant ? ">" : " "} ${first + index} | ${shown}`;
    })
    .join("\n");
}

/** The lines around a place as the working tree has them now, with a hint where they may not be the right ones. */
export async function codeAt(root: string, place: Place, radius: number): Promise<{ code?: Code; hint?: string }> {
  const source = parseSource(place.source);
  if (!source) return {};
  const { blob, commit } = place;
  const name = oneLine(source.path, 200);

  let path: string | undefined = source.path;
  let text = await readSourceFile(root, path);
  if (text === undefined) {
    path = commit && (await renamedSince(root, commit, source.path));
    text = path && (await readSourceFile(root, path));
  }
  if (!path || text === undefined) {
    return { hint: `${name} is not among this checkout's source files, so there is no code. Search for the quote.` };
  }

  const lines = linesOf(text);
  const then = blob ? await readBlob(root, blob) : commit && (await readAtCommit(root, commit, source.path));
  const before = then ? linesOf(then) : lines;
  if (source.line > before.length) {
    return {
      hint: `${name} has no line ${source.line}: the page was built from another version. Search for the quote.`,
    };
  }
  const { line, fate } = followLine(before, lines, source.line);
  const code = { path, line, excerpt: excerptOf(lines, line, radius, source.column) };

  if (fate !== "kept") {
    const was = oneLine(before[source.line - 1] ?? "", MAX_LINE_CHARS);
    return {
      code,
      hint: `${name}:${source.line} has been ${fate} since the comment; ${line} is the nearest line. It read: ${was}`,
    };
  }
  if (!then && (blob || commit)) {
    return {
      code,
      hint: `Git lacks the version of ${name} that the page was built from, so the line may have moved. Try git fetch.`,
    };
  }
  return { code };
}
