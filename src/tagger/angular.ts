import type { AngularCompiler, AngularNode } from "./angular-compiler.ts";
import type { AngularComponent } from "./angular-components.ts";
import { isSeen } from "./elements.ts";
import { hasWords, markWrappers, newTag, noteAttribute, type TagOutline } from "./wrappers.ts";

/** An element in a component's template. */
export interface AngularTag {
  /** Its `<`, in UTF-16 units from the start of the file, as Angular's compiler counts too. */
  offset: number;
  line: number;
  column: number;
  attributes: { name: string; value: string }[];
  outline: TagOutline;
}

/** These render no element of their own. */
const GROUPS = ["ng-container", "ng-template"];
const NAMESPACE = /^:\w+:/;
const INTERPOLATION = /\{\{(.*?)\}\}/gs;
/** `label`, `label()` or `this.label`. */
const PLAIN_NAME = /^\s*(?:this\.)?(\w+)(?:\(\))?\s*$/;
const QUOTED_WORD = /['"`]\p{L}/u;
/** `[title]`, `[(value)]`, `[attr.title]` or `[class.wide]`. It captures the name that is set. */
const BINDING = /^\[\(?(?:attr\.)?([^.\])]+)/;
/** Events, references, structural directives and the marks for translation give an element no setting. */
const NO_SETTING = /^([(#*]|i18n(-|$))/;

function contentOf(expression: string, inputs: string[]) {
  if (inputs.includes(PLAIN_NAME.exec(expression)?.[1] ?? "")) return "prop";
  return QUOTED_WORD.test(expression) ? "words" : "value";
}

/** What is in text that may have `{{ }}` in it. */
function contentsOf(text: string, inputs: string[]) {
  const bound = [...text.matchAll(INTERPOLATION)].map(([, expression = ""]) => contentOf(expression, inputs));
  return hasWords(text.replace(INTERPOLATION, "")) ? (["words", ...bound] as const) : bound;
}

function outlineOf(name: string, attributes: AngularTag["attributes"], inputs: string[]): TagOutline {
  const tag = newTag(name, name.includes("-"));
  for (const { name, value } of attributes) {
    const bound = BINDING.exec(name)?.[1];
    if (name === "*ngFor") tag.holds.add("value");
    else if (bound) noteAttribute(tag, bound, contentOf(value, inputs));
    else if (!NO_SETTING.test(name)) noteAttribute(tag, name, contentsOf(value, inputs)[0] ?? "value");
  }
  return tag;
}

/** Gives the line and column of offsets that come in rising order. */
function positionsIn(code: string) {
  let line = 1;
  let lineStart = 0;
  return (offset: number) => {
    for (let end = code.indexOf("\n", lineStart); end !== -1 && end < offset; end = code.indexOf("\n", lineStart)) {
      line++;
      lineStart = end + 1;
    }
    return { offset, line, column: offset - lineStart + 1 };
  };
}

/**
 * The elements in a component's template. `code` is the template's file, or for an inline one the component's, without a
 * byte-order mark. A template that does not parse has none.
 */
export function findInAngular(compiler: AngularCompiler, code: string, component: AngularComponent): AngularTag[] {
  const { inline, inputs, templateUrl } = component;
  const range = !templateUrl && inline && { startPos: inline.start, endPos: inline.end, startLine: 0, startCol: 0 };
  const { rootNodes, errors } = new compiler.HtmlParser().parse(code, "template", {
    tokenizeExpansionForms: true,
    ...(range && { range, escapedString: true }),
  });
  if (errors.length) return [];
  const positionOf = positionsIn(code);
  const tags: AngularTag[] = [];

  function visitElement({ name = "", attrs = [], children, startSourceSpan }: AngularNode, around: TagOutline) {
    const plainName = name.replace(NAMESPACE, "");
    if (plainName === "ng-content") {
      around.holds.add("children");
      // Its fallback content is kept apart, so that a component which has some can still count as a wrapper.
      visit(children, newTag(plainName, false));
    } else if (GROUPS.includes(plainName) || !isSeen(plainName) || !startSourceSpan) {
      if (attrs.some((attribute) => attribute.name === "*ngFor")) around.holds.add("value");
      if (isSeen(plainName)) visit(children, around);
    } else {
      const attributes = attrs.map(({ name, value }) => ({ name, value }));
      const outline = outlineOf(plainName, attributes, inputs);
      around.inside.push(outline);
      tags.push({ ...positionOf(startSourceSpan.start.offset), attributes, outline });
      visit(children, outline);
    }
  }

  function visit(nodes: AngularNode[] | undefined, around: TagOutline) {
    for (const node of nodes ?? []) {
      if (node.attrs) visitElement(node, around);
      else if (node.tokens) for (const content of contentsOf(node.value ?? "", inputs)) around.holds.add(content);
      else if (node.cases) around.holds.add("words");
      else if (node.parameters) {
        if (node.name === "for") around.holds.add("value");
        visit(node.children, around);
      }
    }
  }

  const root = newTag("template", false);
  visit(rootNodes, root);
  markWrappers(root.inside, component.name);
  return tags;
}
