import type * as Vue from "vue/compiler-sfc";
import { hasWords, newTag, noteAttribute, type TagOutline } from "./wrappers.ts";

export type TemplateNode = NonNullable<NonNullable<Vue.SFCDescriptor["template"]>["ast"]>["children"][number];
export type VueElement = Extract<TemplateNode, { tagType: number }>;

/** The numbers of Vue's `NodeTypes` and `ElementTypes`, which its compiler for components does not export. */
export const NODE = { element: 1, text: 2, interpolation: 5, attribute: 6 } as const;
export const ELEMENT = { plain: 0, component: 1, slot: 2, template: 3 } as const;

const FORWARDED = /attrs|\$props|\b(props|forwarded\w*|delegated\w*|rest\w*)\b/i;

/** Tells whether a template's expression is one of the component's props as it came. */
export function propTest(script: string): (expression: string) => boolean {
  const takesProps = /defineProps|defineModel|\bprops\s*:/.test(script);
  return (expression) => {
    const [, owner, name] = /^\s*(\$?props\.)?([A-Za-z_]\w*)\s*$/.exec(expression) ?? [];
    if (owner || !name || !takesProps || ["true", "false"].includes(name)) return Boolean(owner);
    // The props' type may be in another file, so a prop is whatever the script does not declare as something else.
    return !new RegExp(`\\b(const|let|function|import)\\s+${name}\\b(?!\\s*=\\s*defineModel)`).test(script);
  };
}

function contentOf(expression: string, isProp: (expression: string) => boolean) {
  if (isProp(expression)) return "prop";
  return /['"`]\p{L}/u.test(expression) ? "words" : "value";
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
    if (prop.type === NODE.attribute)
      noteAttribute(tag, prop.name, hasWords(prop.value?.content ?? "") ? "words" : "value");
    else if (prop.name === "for") tag.holds.add("value");
    else if (prop.name === "bind" && !prop.arg) tag.spreads ||= FORWARDED.test(textOf(prop.exp));
    else if (prop.name === "bind" || prop.name === "model") {
      noteAttribute(tag, textOf(prop.arg), contentOf(textOf(prop.exp ?? prop.arg), isProp));
    }
  }
  return tag;
}
