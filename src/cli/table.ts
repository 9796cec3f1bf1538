import stringWidth from "string-width";

const GAP = "  ";

function cut(text: string, width: number): string {
  if (stringWidth(text) <= width) return text;
  let kept = "";
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    if (stringWidth(kept + segment) >= width) break;
    kept += segment;
  }
  return `${kept}…`;
}

/** Rows in aligned columns. The last column is plain text, and is cut to fit, though never to less than `leastLast`. */
export function table(rows: readonly string[][], width: number, leastLast = 24): string {
  const widthOfColumn = (at: number) => rows.reduce((most, row) => Math.max(most, stringWidth(row[at] ?? "")), 0);
  const widths = (rows[0] ?? []).slice(0, -1).map((_cell, at) => widthOfColumn(at));
  const room = Math.max(leastLast, width - widths.reduce((sum, each) => sum + each + GAP.length, 0));
  const fit = (cell: string, at: number) => {
    const wanted = widths[at];
    return wanted === undefined ? cut(cell, room) : cell + " ".repeat(wanted - stringWidth(cell));
  };
  return rows.map((row) => row.map(fit).join(GAP).trimEnd()).join("\n");
}
