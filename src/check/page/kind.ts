import { isStableId } from "../../anchor/selector.ts";
import { type Drawn, outward } from "./drawn.ts";

const LEVELS = 5;
/** A class with a digit is mostly made by the build, and differs between a dev server and a deployment. */
const WRITTEN_CLASS = /^(?!(css|sc|svelte|jsx|ng|astro)-)[a-z][a-z_-]*$/i;
const STATE_CLASS = /^(is|has)-|^(odd|even|first|last|dark|light)$|active|open|select|current|show/i;

function nameOf({ element }: Drawn): string {
  const id = element.getAttribute("id") ?? "";
  // The rows of a list may each have an id, such as `row-7`.
  if (isStableId(id) && !/\d/.test(id)) return `#${id}`;
  const classes = [...element.classList];
  // styled-components adds a class of random letters for each set of props.
  const isStyled = classes.some((each) => /(^|-)sc-/.test(each));
  const isWritten = (each: string) => WRITTEN_CLASS.test(each) && !(isStyled && /^[a-z]{5,8}$/i.test(each));
  const name = classes.find((each) => isWritten(each) && !STATE_CLASS.test(each));
  return name && !element.matches("html, body") ? `${element.localName}.${name}` : element.localName;
}

const names = new WeakMap<Drawn, string>();

function knownNameOf(drawn: Drawn): string {
  const name = names.get(drawn) ?? nameOf(drawn);
  names.set(drawn, name);
  return name;
}

/** An element's place in the page's structure. It is the same for the rows of a list, and in every build. */
export const kindOf = (drawn: Drawn) => [...outward(drawn)].slice(0, LEVELS).map(knownNameOf).join("<");
