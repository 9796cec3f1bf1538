import type { JSXElement, JSXElementName, JSXFragment } from "oxc-parser";
import { contentOf, isProps, type PropVariables } from "./jsx-props.ts";
import { hasWords, newTag, noteAttribute, type TagOutline } from "./wrappers.ts";

function spelling(name: JSXElementName): string {
  if (name.type === "JSXIdentifier") return name.name;
  if (name.type === "JSXMemberExpression") return `${spelling(name.object)}.${name.property.name}`;
  return `${name.namespace.name}:${name.name.name}`;
}

/** Notes the text and expressions directly in an element or a fragment. */
export function noteChildren(tag: TagOutline, { children }: JSXElement | JSXFragment, props: PropVariables): void {
  for (const child of children) {
    if (child.type === "JSXText" && hasWords(child.value)) tag.holds.add("words");
    if (child.type !== "JSXExpressionContainer") continue;
    for (const content of contentOf(props, child.expression)) tag.holds.add(content);
  }
}

/** What a JSX element does with the props of the component that it is in. The tags inside it are not yet added. */
export function tagOfJsx(element: JSXElement, props: PropVariables): TagOutline {
  const name = spelling(element.openingElement.name);
  const tag = newTag(name, name.includes(".") || !/^[a-z]/.test(name));
  for (const attribute of element.openingElement.attributes) {
    if (attribute.type === "JSXSpreadAttribute") {
      if (isProps(props, attribute.argument)) tag.spreads = true;
      continue;
    }
    const { value } = attribute;
    const expression = value && "expression" in value ? value.expression : value;
    const content = expression ? (contentOf(props, expression)[0] ?? "value") : "value";
    if (content === "children") tag.holds.add(content);
    else noteAttribute(tag, spelling(attribute.name), content);
  }
  noteChildren(tag, element, props);
  return tag;
}
