import type { PageAssets } from "./assets.ts";
import { placeholderRule, stateOf } from "./field-state.ts";
import { FIELD_TAGS } from "./fields.ts";
import { type CopiedContent, SVG_NAMESPACE } from "./markup.ts";
import { pixelsOf } from "./media.ts";
import type { CopySheet } from "./sheet.ts";
import type { SurveyedElement } from "./survey.ts";
import { createVectors, paintOf, plainAttributes } from "./vector.ts";

const MEDIA_TAGS = ["img", "canvas", "video"];

/** Copies the elements that draw their own content: fields, SVG and media. */
export function createDrawn(assets: PageAssets, sheet: CopySheet, secretText: Map<Text, string>) {
  const { inside, definitions } = createVectors(assets, secretText);

  /** Undefined if what the element draws cannot be read. */
  function contentOf({ element, rect }: SurveyedElement): CopiedContent | undefined {
    const name = element.localName;
    if (name === "svg") {
      const attributes = { ...plainAttributes(element), xmlns: SVG_NAMESPACE };
      return { name, attributes, css: paintOf(element), inner: inside(element) };
    }
    if (FIELD_TAGS.includes(name))
      return { name, ...stateOf(element), classes: [sheet.rule(placeholderRule(element))] };
    const src = MEDIA_TAGS.includes(name) && pixelsOf(element, rect);
    return src ? { name: "img", attributes: { src } } : undefined;
  }

  return { contentOf, definitions };
}
