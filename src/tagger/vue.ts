import type * as Vue from "vue/compiler-sfc";
import { loadCompiler } from "./compiler.ts";
import { isSeen } from "./elements.ts";
import { componentOfFile } from "./file-component.ts";
import { findInJsx, parseJsx } from "./jsx.ts";
import { type Findings, SOURCE_ATTRIBUTE, type SourceMark } from "./marks.ts";
import { ELEMENT, NODE, noteContent, propTest, type TemplateNode, tagOfVue, type VueElement } from "./vue-tag.ts";
import { markWrappers, newTag, type TagOutline } from "./wrappers.ts";

// An attribute on a component replaces its root's own, so only links, whose root is a library's, get one.
const LINKS = new Set(["RouterLink", "NuxtLink", "router-link", "nuxt-link"]);
/** These render nothing of their own, and the compiler treats their props specially. */
const BUILT_INS = new Set(["teleport", "suspense", "keepalive", "keep-alive", "transition"]);
const JSX_SCRIPT = /lang=["']?(jsx|tsx)/;
const HOOK = "@vue:before-unmount";

/** Whether an element has an attribute, plain or bound. */
const hasAttribute = ({ props }: VueElement, name: string) =>
  props.some((prop) => (prop.type === NODE.attribute ? prop.name : prop.rawName?.replace(/^(v-bind)?:/, "")) === name);

/**
 * Vue keeps `ref_key` and its own hooks on the vnode, and gives them to no component, as a prop or as an attribute.
 * `ref_key` is preferred, since it is only a constant. Beside a `ref` the compiler sets it, so there a hook is used.
 */
function recorderFor(element: VueElement, at: number): SourceMark["record"] {
  if (BUILT_INS.has(element.tag.toLowerCase())) return undefined;
  if (hasAttribute(element, "ref_key") || hasAttribute(element, HOOK)) return undefined;
  return (use) => [{ at, text: hasAttribute(element, "ref") ? ` ${HOOK}="() => ${use}"` : ` :ref_key="${use}"` }];
}

function findInTemplate(
  { template, script, scriptSetup }: Vue.SFCDescriptor,
  component: string | undefined,
): SourceMark[] {
  const isProp = propTest(`${script?.content ?? ""}\n${scriptSetup?.content ?? ""}`);
  // Vapor mode has no vnodes.
  const isVapor = [template, scriptSetup].some((block) => block?.attrs.vapor);
  const marks: SourceMark[] = [];

  function markElement(element: VueElement, tag: TagOutline) {
    const start = element.loc.start.offset;
    const at = start + "<".length + element.tag.length;
    const taggable = tag.isComponent ? LINKS.has(tag.name) && !hasAttribute(element, "custom") : isSeen(tag.name);
    const record = tag.isComponent && !isVapor ? recorderFor(element, at) : undefined;
    const needsTag = taggable && !hasAttribute(element, SOURCE_ATTRIBUTE);
    marks.push({ start, component, tag, record, at: needsTag ? at : undefined });
  }

  function visit(nodes: TemplateNode[], around: TagOutline) {
    for (const node of nodes) {
      noteContent(around, node, isProp);
      if (node.type !== NODE.element) continue;
      const isTag = node.tagType === ELEMENT.plain || node.tagType === ELEMENT.component;
      const tag = isTag ? tagOfVue(node, isProp) : around;
      if (isTag) {
        around.inside.push(tag);
        markElement(node, tag);
      }
      // A slot's fallback content is kept apart, so that a component which has some can still count as a wrapper.
      visit(node.children, node.tagType === ELEMENT.slot ? newTag("slot", false) : tag);
    }
  }

  const root = newTag("template", false);
  // A template in another language, such as Pug, is one text node.
  visit(template?.ast?.children ?? [], root);
  markWrappers(root.inside, component);
  return marks;
}

function findInScript(script: Vue.SFCScriptBlock | null, path: string, component: string | undefined): SourceMark[] {
  if (script?.lang !== "jsx" && script?.lang !== "tsx") return [];
  const program = parseJsx(script.content, script.lang);
  if (!program) return [];
  const { offset } = script.loc.start;
  return findInJsx(program, script.content, path, "vue").marks.map(({ start, at, record, tag, ...mark }) => ({
    start: start + offset,
    component: mark.component ?? component,
    tag,
    at: at === undefined ? undefined : at + offset,
    record: record && ((use) => record(use).map((insertion) => ({ ...insertion, at: insertion.at + offset }))),
  }));
}

/** Finds the elements and the uses of components in a single-file component: in its template, and in a JSX script. */
export function findInVue(code: string, path: string, file: string): Findings | undefined {
  if (!code.includes("<template") && !JSX_SCRIPT.test(code)) return undefined;
  // Vue 2 has another compiler, or none.
  if (loadCompiler<{ version: string }>("vue/package.json", file).version.startsWith("2.")) return undefined;
  const { descriptor, errors } = loadCompiler<typeof Vue>("vue/compiler-sfc", file).parse(code, { sourceMap: false });
  if (errors.length) return undefined;
  const component = componentOfFile(path);
  const inScripts = [descriptor.script, descriptor.scriptSetup].flatMap((block) =>
    findInScript(block, path, component),
  );
  return { marks: [...findInTemplate(descriptor, component), ...inScripts], support: [] };
}
