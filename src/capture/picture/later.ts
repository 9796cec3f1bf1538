import type { CopyContent } from "./content.ts";
import type { Extras } from "./extras/extras.ts";
import { areasOf, HATCH, isVisible, type Spot } from "./gaps.ts";

/** Gives nothing if the thing cannot be read. */
export type Fill<T> = (extras: Extras) => Promise<T | undefined>;
/** Gives the CSS for the elements that have the class in `selector`. */
export type StyleFill = (extras: Extras, selector: string, users: Spot[]) => Promise<string | undefined>;

interface LateStyle {
  name: string;
  kind: string;
  pseudo: string;
  spots: Spot[];
  fill: StyleFill;
}

/** The page's own text cannot look like this, because it is escaped. */
const PLACEHOLDER = /<!--(\d+)-->/g;

/**
 * The copy never waits for a file or for more code, since the page may change meanwhile. It leaves such parts to be
 * filled in here. Whatever then fails is hatched, and listed by its `kind`.
 */
export function createLater(openExtras: () => Promise<Extras | undefined>) {
  const parts: Promise<string>[] = [];
  const styles = new Map<unknown, LateStyle>();
  const gaps = new Map<Element, [kind: string, Spot]>();
  let extras: Promise<Extras | undefined> | undefined;

  function missing(kind: string, spot: Spot) {
    if (isVisible(spot)) gaps.set(spot.element, [kind, spot]);
  }

  async function attempt<T>(kind: string, spots: Spot[], fill: Fill<T>) {
    extras ??= openExtras();
    const filled = await extras.then((opened) => opened && fill(opened)).catch(() => undefined);
    if (filled === undefined) for (const spot of spots) missing(kind, spot);
    return filled;
  }

  return {
    /** Lists what the caller hatches itself. */
    missing,

    /** Stands for an element until its content is known. */
    element: (kind: string, spot: Spot, fill: Fill<CopyContent>, write: (content: CopyContent) => string) =>
      `<!--${parts.push(attempt(kind, [spot], fill).then((content = { name: "div", css: HATCH }) => write(content))) - 1}-->`,

    /** The class for CSS that is not known yet. Elements with the same `key` share it. */
    style(kind: string, spot: Spot, key: unknown, fill: StyleFill, pseudo = ""): string {
      extras ??= openExtras();
      const style = styles.get(key) ?? { name: `l${styles.size}`, kind, pseudo, spots: [], fill };
      styles.set(key, style);
      style.spots.push(spot);
      return style.name;
    },

    async finish(markup: string) {
      // The HTML in an SVG adds parts and styles of its own while it is filled in.
      const filled: string[] = [];
      for (const part of parts) filled.push(await part);
      const fillIn = (text = ""): string => text.replace(PLACEHOLDER, (_, at) => fillIn(filled[at]));
      const rules = [...styles.values()].map(async ({ name, kind, pseudo, spots, fill }) => {
        const css = await attempt(kind, spots, (opened) => fill(opened, `.${name}`, spots));
        return css ?? `.${name}${pseudo}{${HATCH}}`;
      });
      return {
        css: (await Promise.all(rules)).join(""),
        markup: fillIn(markup + ((await (await extras)?.definitions()) ?? "")),
        hatched: areasOf([...gaps.values()]),
      };
    },
  };
}

export type Later = ReturnType<typeof createLater>;
