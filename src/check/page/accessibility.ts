import type Axe from "axe-core";
import { visibleText } from "../../anchor/text.ts";
import type { RuleName } from "../../review/finding.ts";
import { quickHash } from "../../review/quick-hash.ts";
import { addRules } from "./add-rules.ts";
import { alphaOf } from "./alpha.ts";
import { type Drawn, isShown, showsText } from "./drawn.ts";
import { type PageFault, px } from "./fault.ts";
import { intersectingPairs, lengthOf } from "./geometry.ts";
import { kindOf } from "./kind.ts";
import { backgroundsOf } from "./paint.ts";
import { meetsPseudo } from "./pseudo-boxes.ts";

/**
 * What axe said of each sort of element, by a hash of all that its answer depends on. axe is slow, and most elements
 * are alike in most rows, widths and states, so it is asked once about each sort. `null` is a pass.
 */
export type AxeVerdicts = Record<string, Omit<PageFault, "at"> | null>;

type Subject = "contrast" | "name" | "target";

export interface AxeQuestion {
  subject: Subject;
  sort: string;
  drawn: Drawn;
}

const NAME_RULES: Record<string, RuleName> = {
  "button-name": "missing-name",
  "link-name": "missing-name",
  "image-alt": "missing-name",
  "input-button-name": "missing-name",
  "input-image-alt": "missing-name",
  "role-img-alt": "missing-name",
  "svg-img-alt": "missing-name",
  "aria-command-name": "missing-name",
  label: "missing-label",
  "select-name": "missing-label",
  "aria-input-field-name": "missing-label",
  "aria-toggle-field-name": "missing-label",
};
const AXE_RULES: Record<Subject, string[]> = {
  contrast: ["color-contrast"],
  name: Object.keys(NAME_RULES),
  target: ["target-size"],
};
const FIELDS = "input, select, textarea";
const TARGETS = `a[href], button, ${FIELDS}, [role=button], [role=link], [role=checkbox], [role=radio], [role=switch], [role=tab]`;
const NAMED = `${TARGETS}, img, [role=img], [role=menuitem], [role=textbox], [role=searchbox], [role=combobox], [role=slider]`;
const NAMING = ["alt", "title", "aria-label", "aria-labelledby", "aria-hidden", "placeholder", "value", "role", "type"];
/** WCAG 2.2's least size of a target. */
const MIN_TARGET_PX = 24;
/** axe cannot judge an element that happens to be covered, so it gets a second of the same sort. */
const SAMPLES = 2;

function contrastSort(drawn: Drawn): unknown[] {
  const { style, opacity, element, text } = drawn;
  const isOff = !!element.closest(":disabled, [aria-disabled=true]");
  return [
    kindOf(drawn),
    style.color,
    style.fontSize,
    style.fontWeight,
    opacity,
    backgroundsOf(drawn),
    isOff,
    /\p{L}|\d/u.test(text),
  ];
}

function nameSort(drawn: Drawn): unknown[] {
  const { element } = drawn;
  const root = element.getRootNode() as Document | ShadowRoot;
  const ids = element.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  const labels = [...((element as HTMLInputElement).labels ?? []), ...ids.map((id) => root.getElementById(id))];
  const attributes = [element, ...element.querySelectorAll("img, svg, [aria-label], [title]")].map((each) =>
    NAMING.map((name) => each.getAttribute(name)?.trim().slice(0, 1).length),
  );
  const hasWords = (each: Element | null) => !!each && !!visibleText(each, 1);
  return [kindOf(drawn), attributes, hasWords(element), labels.map(hasWords)];
}

/** The targets that are small, and near enough to another for that to matter. */
function crowdedTargets(all: Drawn[]): Set<Drawn> {
  const targets = all
    .filter((drawn) => drawn.element.matches(TARGETS) && isShown(drawn))
    .map((drawn) => {
      const { left, right, top, bottom } = drawn.edges;
      const [x, y] = (["x", "y"] as const).map(
        (axis) => Math.max(0, MIN_TARGET_PX - lengthOf(drawn.edges, axis)) / 2 + 1,
      ) as [number, number];
      return {
        drawn,
        isSmall: x > 1 || y > 1,
        edges: { left: left - x, right: right + x, top: top - y, bottom: bottom + y },
      };
    });
  return new Set([...intersectingPairs(targets)].flat().flatMap(({ drawn, isSmall }) => (isSmall ? drawn : [])));
}

/** What there is to ask axe about the page. Touch targets count only on a phone. */
export function axeQuestions(all: Drawn[], isPhone: boolean): AxeQuestion[] {
  const crowded = isPhone ? crowdedTargets(all) : new Set();
  return all.flatMap((drawn) => {
    const { element, edges } = drawn;
    const sorts: [Subject, unknown[]][] = [];
    if (!drawn.isUnsteady && (showsText(drawn) || (element.matches(FIELDS) && isShown(drawn))))
      sorts.push(["contrast", contrastSort(drawn)]);
    if (element.matches(NAMED) && isShown(drawn)) sorts.push(["name", nameSort(drawn)]);
    if (crowded.has(drawn)) {
      const sides = [lengthOf(edges, "x"), lengthOf(edges, "y")].map((side) =>
        Math.min(MIN_TARGET_PX, Math.round(side)),
      );
      sorts.push(["target", [kindOf(drawn), sides]]);
    }
    return sorts.map(([subject, facts]) => ({ subject, drawn, sort: subject + quickHash(JSON.stringify(facts)) }));
  });
}

function verdictOn(axeRule: string, { any, element }: Axe.NodeResult): AxeVerdicts[string] {
  const data = any[0]?.data ?? {};
  const rule = NAME_RULES[axeRule];
  if (rule === "missing-label")
    return { rule, message: "This field has no label, so a screen reader cannot say what it is for." };
  if (rule) {
    const what = axeRule.includes("alt")
      ? "image has no alternative text"
      : `${axeRule === "link-name" ? "link" : "button"} has no accessible name`;
    return { rule, message: `This ${what}, so a screen reader cannot say what it is.` };
  }
  if (axeRule === "target-size") {
    const { width = 0, height = 0 } = element?.getBoundingClientRect() ?? {};
    const message = `This touch target is ${Math.round(width)} × ${px(height)} and close to another. It needs ${px(MIN_TARGET_PX)} each way, or more room.`;
    return { rule: "small-target", message };
  }
  const { fgColor, bgColor, contrastRatio, expectedContrastRatio } = data;
  const message = `Text in ${fgColor} on ${bgColor} has a contrast of ${contrastRatio}:1, and needs ${expectedContrastRatio}.`;
  return {
    rule: "contrast",
    message,
    value: `${fgColor} on ${bgColor}`,
    ownValue: element && getComputedStyle(element).color,
  };
}

/** axe leaves it open whether text in the very colour of its background is meant to be hidden. A check does not. */
const isInvisibleText = ({ any }: Axe.NodeResult) => any[0]?.data?.messageKey === "equalRatio";

async function runAxe(axe: typeof Axe, elements: Element[], rules: string[], more = {}): Promise<Axe.AxeResults> {
  // axe takes a page with no background for a white one, even where the browser draws it dark.
  const hasNone = [document.documentElement, document.body].every(
    (root) => alphaOf(getComputedStyle(root).backgroundColor) === 0,
  );
  const remove = hasNone
    ? addRules(":root { background-color: Canvas !important; transition: none !important }")
    : undefined;
  try {
    return await axe.run(elements, {
      runOnly: rules,
      resultTypes: ["violations", "incomplete"],
      elementRef: true,
      selectors: false,
      iframes: false,
      preload: false,
      ...more,
    });
  } finally {
    remove?.();
  }
}

/** Asks axe about the sorts of element that have no verdict yet. */
export async function askAxe(axe: typeof Axe, open: AxeQuestion[]): Promise<AxeVerdicts> {
  const counts = new Map<string, number>();
  const samples = open.filter(({ sort }) => {
    counts.set(sort, (counts.get(sort) ?? 0) + 1);
    return (counts.get(sort) ?? 0) <= SAMPLES;
  });
  const verdicts: AxeVerdicts = Object.fromEntries(samples.map(({ sort }) => [sort, null]));
  const rules = [...new Set(samples.flatMap(({ subject }) => AXE_RULES[subject]))];
  const elements = [...new Set(samples.map(({ drawn }) => drawn.element))];
  const { violations, incomplete } = await runAxe(axe, elements, rules);
  // axe gives up on all text in an element that has a large pseudo-element, even on what is nowhere near that.
  const givenUp = incomplete.flatMap(({ nodes }) =>
    nodes.filter(({ any }) => any[0]?.data?.messageKey === "pseudoContent"),
  );
  const clear = samples.filter(
    ({ subject, drawn }) =>
      subject === "contrast" && givenUp.some(({ element }) => element === drawn.element) && !meetsPseudo(drawn),
  );
  if (clear.length > 0) {
    const checks = { "color-contrast": { options: { ignorePseudo: true } } };
    violations.push(
      ...(
        await runAxe(
          axe,
          clear.map(({ drawn }) => drawn.element),
          AXE_RULES.contrast,
          { checks },
        )
      ).violations,
    );
  }
  const doubted = incomplete.map((result) => ({ ...result, nodes: result.nodes.filter(isInvisibleText) }));
  for (const { id, nodes } of [...violations, ...doubted]) {
    for (const node of nodes) {
      const asked = samples.find(
        ({ subject, drawn }) => drawn.element === node.element && AXE_RULES[subject].includes(id),
      );
      if (asked) verdicts[asked.sort] ??= verdictOn(id, node);
    }
  }
  return verdicts;
}
