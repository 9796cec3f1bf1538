import { renamedSince } from "../../git/renames.ts";
import { readAtCommit, readBlob, readSourceFile } from "../../git/source-file.ts";
import { oneLine } from "../../review/describe.ts";
import { parseSource } from "../../review/source.ts";
import { linesOf } from "./excerpt.ts";
import { followLine } from "./follow-line.ts";

/** A place in the code, and the version of its file that the page was built from. */
export interface SourcePlace {
  source?: string | undefined;
  blob?: string | undefined;
  commit?: string | undefined;
}

/** A place in a file as the working tree has it now. */
export interface CheckoutSpot {
  path: string;
  line: number;
  column: number;
  lines: string[];
}

const MAX_LINE_CHARS = 200;
const MAX_PATH_CHARS = 200;

/** Where a place has gone since the page was built, with a hint where that may not be the right line. */
export async function findSpot(root: string, place: SourcePlace): Promise<{ spot?: CheckoutSpot; hint?: string }> {
  const source = parseSource(place.source);
  if (!source) return {};
  const { blob, commit } = place;
  const name = oneLine(source.path, MAX_PATH_CHARS);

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
  const builtText = blob ? await readBlob(root, blob) : commit && (await readAtCommit(root, commit, source.path));
  const before = builtText ? linesOf(builtText) : lines;
  if (source.line > before.length) {
    return {
      hint: `${name} has no line ${source.line}: the page was built from another version. Search for the quote.`,
    };
  }
  const { line, fate } = followLine(before, lines, source.line);
  const spot = { path, line, column: source.column, lines };

  if (fate !== "kept") {
    const was = oneLine(before[source.line - 1] ?? "", MAX_LINE_CHARS);
    return {
      spot,
      hint: `${name}:${source.line} has been ${fate} since the comment; ${line} is the nearest line. It read: ${was}`,
    };
  }
  if (!builtText && (blob || commit)) {
    return {
      spot,
      hint: `Git lacks the version of ${name} that the page was built from, so the line may have moved. Try git fetch.`,
    };
  }
  return { spot };
}

/** The spot at a line of the working tree, such as one that a search found. */
export async function spotAt(root: string, { path, line }: { path: string; line: number }) {
  return (await findSpot(root, { source: `${path}:${line}` })).spot;
}
