import { keepIfEdited } from "../../git/source-file.ts";
import type { Anchor } from "../../review/anchor.ts";
import { MAX_USES_SHOWN } from "../../review/limits.ts";
import { parseSource } from "../../review/source.ts";

/** A dev server's line numbers are the working tree's, which no commit may hold. So each edited file is kept, and named. */
export async function withEditedFiles(root: string | undefined, anchor: Anchor): Promise<Anchor> {
  async function withBlob<Place extends { source?: string | undefined }>(place: Place): Promise<Place> {
    const source = parseSource(place.source);
    const blob = root && source && (await keepIfEdited(root, source.path));
    return blob ? { ...place, blob } : place;
  }

  const uses = anchor.usedAt?.map((use, index) => (index < MAX_USES_SHOWN ? withBlob(use) : use));
  const [own, place, definedAt, usedAt] = await Promise.all([
    withBlob(anchor),
    anchor.place && withBlob(anchor.place),
    anchor.definedAt && withBlob(anchor.definedAt),
    uses && Promise.all(uses),
  ]);
  return { ...own, ...(place && { place }), ...(definedAt && { definedAt }), ...(usedAt && { usedAt }) };
}
