import type { Anchor, CodePlace } from "../../review/anchor.ts";
import type { Comment } from "../../review/comment.ts";
import type { Rule } from "../../review/context.ts";
import { oneLine } from "../../review/describe.ts";
import { MAX_USES_SHOWN } from "../../review/limits.ts";
import { parseSource } from "../../review/source.ts";
import type { Answer } from "../answer.ts";

/** A line as the page's build named it. */
interface RecordedPlace {
  path: string;
  line: number;
  name?: string | undefined;
}

interface ElementPlaces {
  code?: RecordedPlace | undefined;
  definedAt?: RecordedPlace | undefined;
  usedAt?: RecordedPlace[] | undefined;
  /** What a checkout would be searched for, to find `stylesFrom`. */
  rules?: Rule[] | undefined;
}

export interface RecordedPlaces extends ElementPlaces {
  variables?: { name: string; sets: string; value: string }[] | undefined;
  otherElements?: (ElementPlaces & { suggestion: number })[] | undefined;
}

const unlessEmpty = <Item>(items: Item[] | undefined) => (items?.length ? items : undefined);

function placeOf(place: Partial<Pick<CodePlace, "source" | "name">> | undefined): RecordedPlace | undefined {
  const source = parseSource(place?.source);
  return source && { path: source.path, line: source.line, name: place?.name };
}

function placesOfElement({ place, source, definedAt, usedAt }: Anchor, rules: Rule[] | undefined): ElementPlaces {
  return {
    code: placeOf(place ?? { source }),
    definedAt: placeOf(definedAt),
    usedAt: unlessEmpty(usedAt?.slice(0, MAX_USES_SHOWN).flatMap((use) => placeOf(use) ?? [])),
    rules: unlessEmpty(rules),
  };
}

/** The places that a comment itself records, for an agent whose checkout is out of Maple's reach. */
export function recordedPlaces({ anchor = {}, commit, context, suggestions = [] }: Comment): Answer<RecordedPlaces> {
  const own = placesOfElement(anchor, context?.rules);
  const others = suggestions.flatMap((each, suggestion) =>
    each.anchor ? { suggestion, ...placesOfElement(each.anchor, each.rules) } : [],
  );
  const variables = context?.variables?.map(({ name, sets, value }) => ({ name, sets, value }));
  const built = anchor.commit ?? commit;
  // A comment does not record whether its page was built from a clean checkout.
  const version = built
    ? ` (the commit ${JSON.stringify(oneLine(built, 40))}, plus any edits that were uncommitted then)`
    : "";
  const hint = `This server has no checkout, so read the files yourself. The lines are those of the code that the page was built from${version}, and may have moved.`;
  return {
    json: { ...own, variables: unlessEmpty(variables), otherElements: unlessEmpty(others) },
    hints: own.code ? [hint] : [],
  };
}
