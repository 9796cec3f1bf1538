import { addDismissals, DISMISSED_FILE } from "../../agent/check/dismissed.ts";
import { keptDismissal } from "../../agent/check/kept.ts";
import type { Checkout } from "../../agent/session.ts";
import { oneLine, printable } from "../../review/describe.ts";
import { MapleError } from "../../review/error.ts";
import { printJson } from "../output.ts";

/** Adds findings of an earlier check to the repository's list of those that are never reported. */
export async function dismiss(checkout: Checkout, ids: string[], json: boolean | undefined): Promise<void> {
  const dismissed = await Promise.all(
    [...new Set(ids)].map(async (id) => {
      const kept = await keptDismissal(checkout, id);
      if (kept) return kept;
      throw new MapleError("not_found", {
        kind: "not_found",
        problem: `Nothing was dismissed: no check here in the last seven days had a finding ${JSON.stringify(oneLine(id, 80))}.`,
        fix: "Run `maple check` on its page, and give the id from its table.",
      });
    }),
  );
  await addDismissals(checkout, dismissed);
  if (json) return printJson({ dismissed: dismissed.map(({ id }) => id) });
  for (const { id, rule, where } of dismissed) console.log(printable(`Dismissed ${id}: ${rule} at ${where}`));
  console.log(`Commit ${DISMISSED_FILE}, so that this holds on every branch and in CI.`);
}
