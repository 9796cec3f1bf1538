import { searchLines } from "../../../git/search.ts";
import { findSpot, type CheckoutSpot } from "../spot.ts";
import { trailOf } from "../trail.ts";

/** Where a component that is used at a spot is made by `styled`: in the same file, or in one that this imports. */
export async function styledDefinition(root: string, use: CheckoutSpot, name: string | undefined): Promise<CheckoutSpot | undefined> {
  const own = name?.split(".").at(-1);
  if (!own || !/^\w+$/.test(own)) return undefined;
  const declares = new RegExp(`\\b${own} = styled\\b`);
  const index = use.lines.findIndex((text) => declares.test(text));
  if (index >= 0) return { ...use, line: index + 1, column: 1 };
  const hits = await searchLines(root, [`${own} = styled`], {
    extensions: ["js", "jsx", "ts", "tsx"],
    wholeWords: true,
  });
  const hit = hits.find(({ path }) => trailOf([use]).imports(path));
  return hit && (await findSpot(root, { source: `${hit.path}:${hit.line}` })).spot;
}
