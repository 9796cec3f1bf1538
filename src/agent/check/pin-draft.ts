import { describeConditionSet } from "../../check/conditions.ts";
import type { NamedFinding } from "../../check/finding.ts";
import type { Draft } from "../../review/change.ts";
import { isMapleError } from "../../review/error.ts";
import type { Store } from "../../stores/store.ts";
import { withEditedFiles } from "../places/keep-edited.ts";
import { pinnedOf } from "./pinned.ts";
import type { SitePage } from "./site.ts";
import { withoutPagesWords } from "./wordless.ts";

interface Posting {
  store: Store;
  branch: string;
  root: string | undefined;
  isPublic: boolean;
  hints: Set<string>;
}

/** What one person's login shows is not for everybody who can read the review. */
export const isWithheld = (store: Store, page: SitePage | undefined) => !!page?.wasSignedIn && !store.isOnThisMachine;

function wordsOf({ rule, message, conditions, selectors }: NamedFinding): string {
  const when = describeConditionSet(conditions);
  const elsewhere = selectors.length > 1 ? " Other elements have the same fault." : "";
  return `${message}${elsewhere} (${rule}${when === "always" ? "" : `; only: ${when}`})`;
}

/** The comment for a finding. Its picture is stored already. */
export async function draftOf(found: NamedFinding, page: SitePage | undefined, posting: Posting): Promise<Draft> {
  const { store, branch, root, isPublic, hints } = posting;
  const withheld = isWithheld(store, page);
  const finding = withheld && isPublic ? withoutPagesWords(found) : found;
  const { picture, anchor, context } = finding;
  function goWithoutIfFull(error: unknown): undefined {
    if (!isMapleError(error) || error.kind !== "full") throw error;
    hints.add(`Some pins have no picture. ${error.message}`);
  }
  const isKept = picture && !withheld && store.keepsPictures;
  const stored = isKept ? await store.putPicture(branch, picture).catch(goWithoutIfFull) : undefined;
  const showsWorkingTree = page?.isLocal && page.build?.saidBy !== "stamp";
  return {
    body: wordsOf(finding),
    anchor: await withEditedFiles(showsWorkingTree ? root : undefined, anchor),
    context: { ...context, finding: pinnedOf(finding, page), screenshot: stored ? "whole" : "removed" },
    attachments: stored && [{ ...stored, source: "capture" }],
  };
}
