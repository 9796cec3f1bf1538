import type { Fiber } from "../../anchor/uses/react-fiber.ts";
import { styleRules } from "../style-rules.ts";

/** The sort of value that a token or a field holds. */
export type ValueKind = "colour" | "size" | "weight" | "leading" | "space" | "width" | "radius";

/** A token as the page declares it. Its value may turn out to be of another kind. */
export type DeclaredToken = [kind: ValueKind, name: string, value: string];

/** Those that libraries keep for their own use. */
const INTERNAL = /^--(tw-|un-|radix-|toast-|swiper-|v?[\da-f]{8})/;
/** The first that a custom property's name matches says what it is for. Any may hold a colour. */
const KIND_BY_NAME: [RegExp, ValueKind | undefined][] = [
  [/letter|tracking|shadow|blur|breakpoint|border-?width|outline|offset|perspective/i, undefined],
  [/radius|round/i, "radius"],
  [/leading|line-?height/i, "leading"],
  [/weight/i, "weight"],
  [/font|^--(text|type|fs)/i, "size"],
  [/width|container|measure/i, "width"],
  [/spac|gap|gutter|pad|margin|size/i, "space"],
];
const TAILWIND_STEPS = [0, 0.5, 1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 12, 16];
const MUI_STEPS = [0, 0.5, 1, 1.5, 2, 3, 4, 5, 6, 8];

function customProperties(element: Element): DeclaredToken[] {
  const style = getComputedStyle(element);
  // Chromium lists them in the computed style only from version 141.
  const names = [...(element.computedStyleMap?.().keys() ?? style)].filter(
    (name) => name.startsWith("--") && !INTERNAL.test(name),
  );
  return names.flatMap((name): DeclaredToken[] => {
    const value = style.getPropertyValue(name);
    // Tailwind 4 makes all of its spacing from this one step.
    if (name === "--spacing")
      return TAILWIND_STEPS.map((step) => ["space", `--spacing(${step})`, `calc(${value} * ${step})`]);
    const kind = KIND_BY_NAME.find(([pattern]) => pattern.test(name))?.[1];
    return [["colour", name, value], ...(kind ? [[kind, name, value] as DeclaredToken] : [])];
  });
}

/** A utility's prefix, the property that has its value, and its kind. Colours and spacing are named as in the theme. */
const UTILITIES: [prefix: RegExp, property: string, kind: ValueKind, themeKey?: string][] = [
  [/^text-/, "color", "colour", "colors."],
  [/^bg-/, "background-color", "colour", "colors."],
  [/^(p[xytrbl]?|m[xytrbl]?|gap)-(?=\d)/, "", "space", "spacing."],
  [/^text-/, "font-size", "size"],
  [/^font-/, "font-weight", "weight"],
  [/^leading-/, "line-height", "leading"],
  [/^rounded(-(?![a-z]{1,2}-|[trblse]{1,2}$)|$)/, "border-radius", "radius"],
  [/^w-/, "width", "width"],
];
const ONE_CLASS = /^\.((?:[\w-]|\\\.)+)$/;

/** Tailwind 3, and an inline theme in 4, leave their theme only in the utilities that the app uses. */
function tailwindUtilities(element: Element): DeclaredToken[] {
  const rules = [...element.ownerDocument.styleSheets].flatMap((sheet) => [...styleRules(sheet)]);
  if (!rules.some(({ style }) => style.cssText.includes("--tw-"))) return [];
  return rules.flatMap(({ selectorText, style }) => {
    const name = ONE_CLASS.exec(selectorText)?.[1]?.replace("\\", "") ?? "";
    return UTILITIES.flatMap(([prefix, property, kind, themeKey]): DeclaredToken[] => {
      const value = prefix.test(name) && style.getPropertyValue(property || style.item(0));
      return value ? [[kind, themeKey ? name.replace(prefix, themeKey) : name, value]] : [];
    });
  });
}

/** It may have other sizes under keys such as `@media (min-width:600px)`. */
interface MuiVariant {
  fontSize?: string;
}

function sizeNow(variant: MuiVariant): string | undefined {
  const applying = Object.entries(variant).findLast(
    ([key, inner]) => key.startsWith("@media") && inner?.fontSize && matchMedia(key.slice("@media".length)).matches,
  );
  return (applying?.[1] ?? variant).fontSize;
}

interface MuiTheme {
  palette: Record<string, Record<string, unknown>>;
  typography: Record<string, MuiVariant | number>;
  shape?: { borderRadius: number };
  spacing(step: number): string;
}

function muiThemeOf(element: Element): MuiTheme | undefined {
  const key = Object.keys(element).find((name) => name.startsWith("__reactFiber$")) ?? "";
  for (let fiber = Reflect.get(element, key) as Fiber | null | undefined; fiber; fiber = fiber.return) {
    const { value, theme = value } = (fiber.memoizedProps ?? {}) as Record<string, Partial<MuiTheme> | undefined>;
    if (theme?.palette && theme.typography && typeof theme.spacing === "function") return theme as MuiTheme;
  }
  return undefined;
}

/** MUI keeps its theme in React, and puts it into custom properties only when asked. */
function muiTokens(element: Element): DeclaredToken[] {
  const theme = muiThemeOf(element);
  if (!theme) return [];
  const tokens = MUI_STEPS.map((step): DeclaredToken => ["space", `spacing(${step})`, `${theme.spacing(step)}`]);
  for (const [group, shades] of Object.entries(theme.palette)) {
    for (const [shade, value] of typeof shades === "object" ? Object.entries(shades ?? {}) : []) {
      if (typeof value === "string") tokens.push(["colour", `palette.${group}.${shade}`, value]);
    }
  }
  for (const [name, value] of Object.entries(theme.typography)) {
    if (name.startsWith("fontWeight")) tokens.push(["weight", `typography.${name}`, `${value}`]);
    else if (typeof value === "object" && value?.fontSize)
      tokens.push(["size", `typography.${name}`, `${sizeNow(value)}`]);
  }
  if (theme.shape) tokens.push(["radius", "shape.borderRadius", `${theme.shape.borderRadius}px`]);
  return tokens;
}

/** The page's tokens, by where they come from. Where a later source has the same value, it is the same token again. */
export function declaredTokens(element: Element): DeclaredToken[][] {
  const mui = muiTokens(element);
  // With a theme at hand, its custom properties are hundreds of copies and derivations.
  const custom = customProperties(element).filter(([, name]) => mui.length === 0 || !/^--(mui-|spacing\()/.test(name));
  return [mui, custom, tailwindUtilities(element)];
}
