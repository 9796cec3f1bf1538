// An SVG that is drawn as an image loads nothing, so whatever the copy shows has to be written into it. This folder
// does that, and the other work that only some pages need. It is loaded when a capture meets such a thing.

import type { CapturePolicy } from "../capture-policy.ts";
import type { FieldNote } from "../fields.ts";
import { isVisible, type Spot } from "../gaps.ts";
import type { BoxSpace } from "../geometry.ts";
import { escapeXml, tag } from "../markup.ts";
import type { SurveyedElement } from "../survey.ts";
import { partsOfControl } from "./controls.ts";
import type { Copier } from "./copier.ts";
import { counterStyles } from "./counter-styles.ts";
import { countPage, type PageCounters, spellingsIn, withCounters } from "./counters.ts";
import { copyOfField } from "./fields.ts";
import { openFiles } from "./files.ts";
import { createFonts } from "./fonts.ts";
import { createImages } from "./images.ts";
import { copyOfMedia, type MediaNote } from "./media.ts";
import { nativeLookOf } from "./native-look.ts";
import { createSheets } from "./sheets.ts";
import { backdropOf } from "./tables.ts";
import { createVectors } from "./vectors.ts";

export { pagePolicy } from "./policy.ts";

export function openExtras(copier: Copier, policy: CapturePolicy) {
  const files = openFiles(policy);
  const images = createImages(files);
  const sheets = createSheets(files);
  const vectors = createVectors(copier, files, images);
  const partRules: string[] = [];
  let tables = 0;
  let counters: Promise<PageCounters> | undefined;

  return {
    fonts: createFonts(files, sheets),
    vector: vectors.content,
    media: (seen: SurveyedElement, note: MediaNote) => copyOfMedia(seen, note, images),
    table: async (seen: SurveyedElement, space: BoxSpace) => backdropOf(seen, space, `t${tables++}`, copier),

    async field(seen: SurveyedElement, note: FieldNote) {
      const content = copyOfField(seen, note, copier);
      const at = partRules.push("") - 1;
      const rules = content && (await partsOfControl(seen.element, `.p${at}`, sheets, images));
      if (!content || rules === undefined) return undefined;
      // A scrolled text area has become a `div`, which has no native look to go back to.
      const native = content.name === "div" ? "" : nativeLookOf(seen.element, `.p${at}`, note, rules);
      partRules[at] = native + rules;
      return { ...content, classes: [...(content.classes ?? []), `p${at}`] };
    },

    nativeLook: async (button: Element, selector: string) =>
      nativeLookOf(button, selector, { checked: false, value: "" }, ""),

    /** A rule that sets a property which names images. */
    async imageRule(users: Spot[], selector: string, name: string, value: string) {
      // `list-style-image` is inherited by all that is in a list, and only an item draws it.
      const draws = ({ element }: Spot) =>
        name !== "list-style-image" || getComputedStyle(element).display.includes("list-item");
      const user = users.filter(isVisible).find(draws);
      const written = user ? await images.inValue(user.element.ownerDocument, name, value) : "none";
      return written && `${selector}{${name}:${written}}`;
    },

    async counterRule(element: Element, selector: string, pseudo: string, content: string) {
      counters ??= countPage(copier.top, copier.pause);
      const styles = await counterStyles(spellingsIn(content), element, sheets);
      if (styles === undefined) return undefined;
      return styles + withCounters(selector, pseudo, content, (await counters).get(element)?.[pseudo]);
    },

    listStyle: (element: Element, name: string) => counterStyles([name], element, sheets),

    /** Markup that the filled-in elements depend on. */
    definitions: async () => (await vectors.definitions()) + tag("style", {}, escapeXml(partRules.join(""))),
  };
}

export type Extras = ReturnType<typeof openExtras>;
