import type * as Vue from "vue/compiler-sfc";
import { hasWords, newTag, noteAttribute, type TagOutline } from "./wrappers.ts";

export type TemplateNode = NonNullable<NonNullable<Vue.SFCDescriptor["template"]>["ast"]>["children"][number];
export type VueElement = Extract<TemplateNode, { tagType: number }>;

/** The numbers of Vue's `NodeTypes` and `ElementTypes`, which its compiler for components does not export. */
export const NODE = { element: 1, text: 2, interpolation: 5, attribute: 6 } as const;
export const ELEMENT = { plain: 0, component: 1, slot: 2, template: 3 } as const;

/** The names that a component's props or attributes usually have when `v-bind` passes them all on. */
const FORWARDED = /attrs|\$props|\b(props|forwarded\w*|delegated\w*|rest\w*)\b/i;
const DECLARES_PROPS = /defineProps|defineModel|\bprops\s*:/;
/** `label`, `props.label` or `$props.label`. */
const PLAIN_NAME = /^\s*(?<owner>\$?props\.)?(?<name>[A-Za-z_]\w*)\s*$/;
const QUOTED_WORD = /['"`]\p{L}/u;

/** Whether a script declares a name, other than as a model, which is a prop. */
function declares(script: string, name: string): boolean {
  return new RegExp(`\\b(const|let|function|import)\\s+${name}\\b(?!\\s*=\\s*defineModel)`).test(script);
}

/** Tells whether a template's expression is one of the component's props, unchanged. */
export function propTest(script: string): (expression: string) => boolean {
  const takesProps = DECLARES_PROPS.test(script);
  return (expression) => {
    const { owner, name } = PLAIN_NAME.exec(expression)?.groups ?? {};
    if (owner) return true;
    if (!name || !takesProps || name === "true" || name === "false") return false;
    // The props' type may be in another file, so a prop is whatever the script does not declare as something else.
    return !declares(script, name);
  };
}

function contentOf(expression: string, isProp: (expression: string) => boolean) {
  if (isProp(expression)) return "prop";
  return QUOTED_WORD.test(expression) ? "words" : "value";
}

const textOf = (node: { loc: { source: string } } | undefined) => node?.loc.source ?? "";

/** Notes a child that is no tag of its own. */
export function noteContent(tag: TagOutline, node: TemplateNode, isProp: (expression: string) => boolean): void {
  if (node.type === NODE.text && hasWords(node.content)) tag.holds.add("words");
  if (node.type === NODE.interpolation) tag.holds.add(contentOf(textOf(node.content), isProp));
  if (node.type === NODE.element && node.tagType === ELEMENT.slot) tag.holds.add("children");
}

/** What an element of a template does with its component's props. The tags inside it are not yet added. */
export function tagOfVue(element: VueElement, isProp: (expression: string) => boolean): TagOutline {
  const tag = newTag(element.tag, element.tagType === ELEMENT.component);
  for (const prop of element.props) {
    if (prop.type === NODE.attribute) {
      noteAttribute(tag, prop.name, hasWords(prop.value?.content ?? "") ? "words" : "value");
    } else if (prop.name === "for") {
      tag.holds.add("value");
    } else if (prop.name === "bind" && !prop.arg) {
      if (FORWARDED.test(textOf(prop.exp))) tag.spreads = true;
    } else if (prop.name === "bind" || prop.name === "model") {
      noteAttribute(tag, textOf(prop.arg), contentOf(textOf(prop.exp ?? prop.arg), isProp));
    }
  }
  return tag;
}
