import { ordinalsIn, pseudosOf } from "../layout.ts";
import { isTextChild, type SurveyedElement, type SurveyedPage } from "../survey.ts";

// No script can read a CSS counter, and the copy lacks what is out of view. So the page is counted here, as CSS Lists 3
// says.

interface Counter {
  name: string;
  value: number;
}

/** The counters in force among some siblings: those of their parent, and then those that one of them has begun. */
interface Scope {
  inherited: Counter[];
  begun: Counter[];
}

/** The counters that each pseudo-element in view sees, outermost first. */
export type PageCounters = Map<Element, Record<string, Counter[]>>;

const NAME_AND_NUMBER = /([^\s()]+) (-?\d+)/g;
const STRING = String.raw`"(?:\\.|[^"\\])*"`;
const STRING_OR_COUNTER = new RegExp(String.raw`${STRING}|counters?\(([^,)]+)(?:, (${STRING}))?(, [^)]+)?\)`, "g");

const changesIn = (value: string) =>
  [...value.matchAll(NAME_AND_NUMBER)].map(([, name = "", number]) => ({ name, value: Number(number) }));

/** Applies one box's changes, and gives the counters that it sees. */
function count(scope: Scope, style: CSSStyleDeclaration, isList = false, ordinal?: number): Counter[] {
  const nested: Counter[] = [];
  const inForce = () => [...scope.inherited, ...scope.begun, ...nested];
  function begin(counter: Counter) {
    const isSame = ({ name }: Counter) => name === counter.name;
    // Later siblings keep their parent's counter of that name.
    if (scope.inherited.some(isSame)) nested.push(counter);
    else scope.begun = [...scope.begun.filter((each) => !isSame(each)), counter];
    return counter;
  }
  const innermost = (name: string) => inForce().findLast((each) => each.name === name) ?? begin({ name, value: 0 });

  const resets = changesIn(style.counterReset);
  if (isList && !resets.some(({ name }) => name === "list-item")) resets.push({ name: "list-item", value: 0 });
  resets.forEach(begin);
  for (const { name, value } of changesIn(style.counterIncrement)) innermost(name).value += value;
  for (const { name, value } of changesIn(style.counterSet ?? "")) innermost(name).value = value;
  if (ordinal !== undefined) innermost("list-item").value = ordinal;
  return inForce();
}

export async function countPage(top: SurveyedPage, pause: () => unknown): Promise<PageCounters> {
  const found: PageCounters = new Map();

  async function visit(seen: SurveyedElement, around: Scope, ordinal?: number) {
    await pause();
    const { element, inView, frame, children } = seen;
    const style = getComputedStyle(element);
    if (style.display === "none") return;
    const scope: Scope = { inherited: count(around, style, element.matches("ol,ul,menu"), ordinal), begun: [] };
    const pseudos = pseudosOf(element);
    const note = (pseudo: string, counters: Counter[]) =>
      (inView || style.display.startsWith("inline")) &&
      found.set(element, { ...found.get(element), [pseudo]: counters.map((each) => ({ ...each })) });
    function countPseudo(name: string) {
      const own = pseudos.find(({ pseudo }) => pseudo === name);
      if (own) note(name, count(scope, own.style));
    }

    if (style.display.includes("list-item")) note("::marker", scope.inherited);
    countPseudo("::before");
    const ordinals = ordinalsIn(seen);
    for (const child of children) if (!isTextChild(child)) await visit(child, scope, ordinals.get(child));
    countPseudo("::after");
    if (frame) await visitPage(frame);
  }

  async function visitPage({ root, topLayer }: SurveyedPage) {
    for (const seen of [root, ...topLayer]) await visit(seen, { inherited: [], begun: [] });
  }

  await visitPage(top);
  return found;
}

/** The counter styles that a `content` value names. */
export const spellingsIn = (content: string) =>
  [...content.matchAll(STRING_OR_COUNTER)].flatMap(([, , , spelling]) => spelling?.slice(", ".length) ?? []);

/** CSS that gives a pseudo-element counters of its own with the right values, so that the browser still spells them. */
export function withCounters(selector: string, pseudo: string, content: string, counters: Counter[] = []): string {
  const resets: string[] = [];
  const written = content.replace(STRING_OR_COUNTER, (text, name?: string, separator?: string, spelling = "") => {
    if (!name) return text;
    const values = counters.filter((counter) => counter.name === name).map(({ value }) => value);
    const shown = separator && values.length > 0 ? values : [values.at(-1) ?? 0];
    const calls = shown.map((value) => {
      const own = `${selector.slice(1)}-${resets.length}`;
      resets.push(`${own} ${value}`);
      return `counter(${own}${spelling})`;
    });
    return calls.join(` ${separator} `);
  });
  // A marker can begin no counter.
  const owner = pseudo === "::marker" ? selector : selector + pseudo;
  return `${owner}{counter-reset:${resets.join(" ")}}${selector}${pseudo}{content:${written}}`;
}
