import { createHash } from "node:crypto";
import type { Anchor } from "../review/anchor.ts";
import type { CommentContext } from "../review/context.ts";
import { type CheckCondition, RULES, type RuleName, type Traces } from "../review/finding.ts";
import type { Image } from "../stores/store.ts";
import { isSameCondition } from "./conditions.ts";

/** One cause, wherever it shows. The anchor, the context and the picture are from where it was first seen. */
export interface CheckFinding {
  rule: RuleName;
  message: string;
  anchor: Anchor;
  context: CommentContext;
  picture: Image | undefined;
  /** How far it reaches: each rule that it breaks, and for a value such as a colour, each kind of element that has it. */
  facets: string[];
  conditions: CheckCondition[];
  /** The addresses of the pages that have it. */
  pages: string[];
  /** Some of the elements that show it. */
  selectors: string[];
  /** Hashes, one of which a page has while it shows the element or what held it. */
  landmarks: string[];
  causes: string[];
  traces: Traces;
}

export interface NamedFinding extends CheckFinding {
  id: string;
}

type Occurrences = Pick<CheckFinding, "facets" | "conditions" | "pages" | "selectors" | "causes" | "traces">;

const MAX_SELECTORS = 20;
const MAX_TRACES = 100;

const united = (a: string[], b: string[], most = Number.POSITIVE_INFINITY) => [...new Set([...a, ...b])].slice(0, most);

function absorb(finding: CheckFinding, more: Occurrences): void {
  const isNew = (condition: CheckCondition) => !finding.conditions.some((known) => isSameCondition(known, condition));
  finding.conditions = [...finding.conditions, ...more.conditions.filter(isNew)];
  finding.facets = united(finding.facets, more.facets);
  finding.pages = united(finding.pages, more.pages);
  finding.selectors = united(finding.selectors, more.selectors, MAX_SELECTORS);
  finding.causes = united(finding.causes, more.causes);
  const [own, other] = [finding.traces, more.traces];
  finding.traces = {
    exact: united(own.exact, other.exact, MAX_TRACES),
    alike: united(own.alike, other.alike, MAX_TRACES),
    spot: united(own.spot, other.spot, MAX_TRACES),
  };
}

/** Keeps one finding for each cause. */
export function gatherFindings() {
  const all = new Set<CheckFinding>();
  const byCause = new Map<string, CheckFinding>();
  const index = (finding: CheckFinding) => {
    for (const cause of finding.causes) byCause.set(cause, finding);
  };
  return {
    list: () => [...all],
    /** Adds to the finding that has one of these causes, and gives it, if there is one. */
    extend(more: Occurrences): CheckFinding | undefined {
      const [first, ...others] = new Set(more.causes.flatMap((cause) => byCause.get(cause) ?? []));
      if (!first) return undefined;
      for (const other of others) all.delete(other);
      for (const each of [...others, more]) absorb(first, each);
      index(first);
      return first;
    },
    add(finding: CheckFinding): CheckFinding {
      const own = { ...finding };
      all.add(own);
      index(own);
      return own;
    },
  };
}

export function mergeFindings(findings: CheckFinding[]): CheckFinding[] {
  const gathered = gatherFindings();
  for (const finding of findings) if (!gathered.extend(finding)) gathered.add(finding);
  return gathered.list();
}

export const isFault = ({ rule }: Pick<CheckFinding, "rule">) => RULES[rule].severity === "fault";

/** Gives each an id that outlasts changes of data and of lines, as far as that tells them apart. Faults come first. */
export function withIds(findings: CheckFinding[]): NamedFinding[] {
  const keyOf = ({ traces }: CheckFinding) => traces.alike[0] ?? traces.exact[0];
  const shared = new Set<string | undefined>();
  const seen = new Set<string | undefined>();
  for (const key of findings.map(keyOf)) (seen.has(key) ? shared : seen).add(key);
  const counts = new Map<string, number>();
  const order = Object.keys(RULES);
  return findings
    .map((finding) => {
      const key = `${shared.has(keyOf(finding)) ? finding.traces.exact[0] : keyOf(finding)}`;
      counts.set(key, (counts.get(key) ?? 0) + 1);
      return {
        ...finding,
        id: createHash("sha1")
          .update(`${key} ${counts.get(key)}`)
          .digest("hex")
          .slice(0, 8),
      };
    })
    .sort((a, b) => order.indexOf(a.rule) - order.indexOf(b.rule));
}
