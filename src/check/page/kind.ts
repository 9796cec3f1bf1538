import { isStableId } from "../../anchor/selector.ts";
import { type Drawn, outward } from "./drawn.ts";

const LEVELS = 5;
/** A class with a digit is mostly made by the build, and differs between a dev server and a deployment. */
const WRITTEN_CLASS = /^(?!(css|sc|svelte|jsx|ng|astro)-)[a-z][a-z_-]*$/i;
const STATE_CLASS = /^(is|has)-|^(odd|even|first|last|dark|light)$|active|open|select|current|show/i;

/** The rows of a list may each have an id, such as `row-7`, and a chart may have one that ends in random letters. */
function idOf({ element }: Drawn): string | undefined {
  const id = element.getAttribute("id") ?? "";
  return isStableId(id) && !/\d|[a-z]{14}/.test(id) ? `#${id}` : undefined;
}

function nameOf(drawn: Drawn): string {
  const { element } = drawn;
  const classes = [...element.classList];
  // styled-components adds a class of random letters for each set of props.
  const isStyled = classes.some((each) => /(^|-)sc-/.test(each));
  const isWritten = (each: string) => WRITTEN_CLASS.test(each) && !(isStyled && /^[a-z]{5,8}$/i.test(each));
  const name = classes.find((each) => isWritten(each) && !STATE_CLASS.test(each));
  return name && !element.matches("html, body") ? `${element.localName}.${name}` : (idOf(drawn) ?? element.localName);
}

const names = new WeakMap<Drawn, string>();

function knownNameOf(drawn: Drawn): string {
  const name = names.get(drawn) ?? nameOf(drawn);
  names.set(drawn, name);
  return name;
}

/** An element's place in the page's structure. It is the same for the rows of a list, and in every build. */
export function kindOf(drawn: Drawn): string {
  const around = [...outward(drawn.parent)].slice(0, LEVELS - 1).map(knownNameOf);
  return [idOf(drawn) ?? knownNameOf(drawn), ...around].join("<");
}
