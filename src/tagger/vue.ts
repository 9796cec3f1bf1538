import type * as Vue from "vue/compiler-sfc";
import { loadCompiler } from "./compiler.ts";
import { isSeen } from "./elements.ts";
import { componentOfFile } from "./file-component.ts";
import { findInJsx } from "./jsx.ts";
import { type Mark, SOURCE_ATTRIBUTE } from "./marks.ts";

type Template = NonNullable<NonNullable<Vue.SFCDescriptor["template"]>["ast"]>;

const ELEMENT_NODE = 1;
const PLAIN_ELEMENT = 0;
// An attribute on a component replaces its root's own, so only links, whose root is a library's, get one.
const LINK = /^(Router|Nuxt)Link$|^(router|nuxt)-link$/;

/** Finds the elements of a single-file component: in its template, and in a JSX or TSX script. */
export function findInVue(code: string, path: string, file: string): Mark[] {
  if (!/<template|lang=["']?[jt]sx/.test(code)) return [];
  const { descriptor, errors } = loadCompiler<typeof Vue>("vue/compiler-sfc", file).parse(code, { sourceMap: false });
  if (errors.length) return [];

  const component = componentOfFile(path);
  const marks: Mark[] = [];
  function visit(nodes: Template["children"]) {
    for (const node of nodes) {
      if (node.type !== ELEMENT_NODE) continue;
      const has = (name: string) => node.props.some((prop) => prop.name === name);
      const taggable = node.tagType === PLAIN_ELEMENT ? isSeen(node.tag) : LINK.test(node.tag) && !has("custom");
      const start = node.loc.start.offset;
      if (taggable && !has(SOURCE_ATTRIBUTE)) marks.push({ start, at: start + 1 + node.tag.length, component });
      visit(node.children);
    }
  }
  // A template in another language, such as Pug, is one text node.
  visit(descriptor.template?.ast?.children ?? []);

  for (const script of [descriptor.script, descriptor.scriptSetup]) {
    if (script?.lang !== "jsx" && script?.lang !== "tsx") continue;
    const { offset } = script.loc.start;
    for (const mark of findInJsx(script.content, path, script.lang).marks) {
      marks.push({ start: mark.start + offset, at: mark.at + offset, component: mark.component ?? component });
    }
  }
  return marks;
}
