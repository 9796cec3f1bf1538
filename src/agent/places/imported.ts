import { searchLines } from "../../git/search.ts";
import { appFolderOf } from "../../review/app.ts";
import { type CheckoutSpot, spotAt } from "./spot.ts";
import { trailOf } from "./trail.ts";

const SCRIPT_EXTENSIONS = ["js", "jsx", "ts", "tsx"];

/** The first line that has these words in a script which the file of `use` imports. */
export async function findInImports(root: string, use: CheckoutSpot, words: string): Promise<CheckoutSpot | undefined> {
  const hits = await searchLines(root, [words], { extensions: SCRIPT_EXTENSIONS, wholeWords: true });
  const trail = trailOf([use], undefined, { app: appFolderOf(use.path) });
  const hit = hits.find(({ path }) => trail.imports(path));
  return hit && spotAt(root, hit);
}
