import { isAllowed, isTokenName } from "../../../review/suggestion/allowed.ts";
import { resolverFor } from "../../../suggestion/tokens/resolve.ts";
import { shell } from "../../state/shell.ts";
import type { StyleField } from "./fields.ts";
import type { OfferedValue } from "./offers.ts";

const NUMBER = /(?<=^|\s)-?\d*\.?\d+(?=\s|$)/g;
const BARE_HEX = /^([\da-f]{3}|[\da-f]{6}|[\da-f]{8})$/i;
const CUSTOM_PROPERTY = /^(?:var\(\s*)?(--[^\s()]+)\s*\)?$/;
const KEYWORD_OF_THE_CASCADE = /^(inherit|initial|unset|revert)/i;
/** A larger line height is meant in pixels. */
const MAX_LINE_FACTOR = 4;

/** A value as designers type it, such as `16`, `1,5` or `c2410c`, as CSS. */
function asCss({ kind }: StyleField, typed: string): string {
  if (kind === "colour") return BARE_HEX.test(typed) ? `#${typed}` : typed;
  if (typed.includes("(")) return typed;
  const plain = typed.replace(",", ".").replace(/(?<=\d) (?=px|r?em|%)/g, "");
  const isFactor = kind === "weight" || (kind === "leading" && Number(plain) <= MAX_LINE_FACTOR);
  return isFactor ? plain : plain.replace(NUMBER, "$&px");
}

/** What some typed text sets a field's properties to. Undefined if it is neither a token nor a value for that field. */
export function readTyped(
  element: Element,
  field: StyleField,
  properties: string[],
  offers: OfferedValue[],
  text: string,
) {
  const typed = text.trim().replace(/\s*;$/, "");
  const name = CUSTOM_PROPERTY.exec(typed)?.[1];
  const resolved =
    name && field.kind && isTokenName(name) && resolverFor(element, shell.root)(field.kind, `var(${name})`);
  const named =
    offers.find(({ token }) => token === typed) ?? (resolved ? { token: name, value: resolved } : undefined);
  const value = named?.value ?? asCss(field, typed);
  if (!CSS.supports(field.property, value) || value.includes("var(") || KEYWORD_OF_THE_CASCADE.test(value))
    return undefined;
  // Several lengths, as in `8px 16px`, go to the sides as they do in CSS.
  const { style } = document.createElement("i");
  style.setProperty(field.property, value);
  const valueFor = (property: string) => (CSS.supports(property, value) ? value : style.getPropertyValue(property));
  const values = Object.fromEntries(properties.map((property) => [property, valueFor(property)]));
  return properties.every((property) => isAllowed(property, values[property] ?? ""))
    ? { values, token: named?.token }
    : undefined;
}

/** A value one step up or down, in its own unit. */
export function stepped({ kind, property }: StyleField, value: string, steps: number): string {
  const number = Number.parseFloat(value) || 0;
  if (kind === "weight") return `${Math.min(Math.max(number + Math.sign(steps) * 100, 100), 900)}`;
  const unit = /^-?[\d.]+([a-z%]*)$/.exec(value)?.[1] ?? "px";
  const isFine = unit === "" || unit.endsWith("em");
  const next = isFine ? Math.round((number + steps / 10) * 1000) / 1000 : Math.round(number + steps);
  return `${property === "margin" ? next : Math.max(next, 0)}${unit}`;
}
