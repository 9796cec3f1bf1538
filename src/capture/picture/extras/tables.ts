// The copy paints a table box by box, but a browser paints all its backgrounds, then its lines, and then its content,
// and a line that parts share goes to the strongest of them. So an empty table of the same shape is laid under the
// copied parts and paints those for them, by the browser's own rules.

import type { CopyContent } from "../content.ts";
import { isFirefox, isWebKit } from "../engine.ts";
import { type BoxSpace, pixels } from "../geometry.ts";
import { boxesIn, hasWords } from "../layout.ts";
import { tag } from "../markup.ts";
import { isTextChild, type SurveyedElement } from "../survey.ts";
import { isMovedPart } from "../table-parts.ts";
import type { Copier } from "./copier.ts";

const PAINT = /^(background|border|box-shadow|caption-side|direction|display|empty-cells|visibility)/;
const NO_FILL = "background:none!important;box-shadow:none!important";
const NO_LINES = "border-style:solid!important;border-color:#0000!important";
/** Only these elements can span. The other parts are made by their `display`. */
const SPANNING_TAGS = ["td", "th", "col", "colgroup"];

const partsOf = (seen: SurveyedElement) => boxesIn(seen).filter((part): part is SurveyedElement => !isTextChild(part));
const displayOf = ({ element }: SurveyedElement) => getComputedStyle(element).display;

/** Splits rows into runs, so that no cell spans from one run into the next. */
function runsOf(rows: SurveyedElement[]): SurveyedElement[][] {
  const runs: SurveyedElement[][] = [];
  let reach = 0;
  for (const [at, row] of rows.entries()) {
    if (at >= reach) runs.push([]);
    runs.at(-1)?.push(row);
    // A span of 0 goes to the end of the group.
    for (const { rowSpan } of (row.element as HTMLTableRowElement).cells ?? []) {
      reach = Math.max(reach, at + (rowSpan || rows.length));
    }
  }
  return runs;
}

/** The runs that decide what is seen: those in view, their neighbours, and the first, which sets the table's edge. */
const runsThatMatter = (runs: SurveyedElement[][]) =>
  new Set(runs.filter((_, at) => !at || runs.slice(at - 1, at + 2).some((run) => run.some(({ inView }) => inView))));

/** Rules that keep the copied parts beside a backdrop, down to the cells, from painting what it does. */
function unpainting(name: string, isCollapsed: boolean): string {
  const parts = (part: string) => [1, 2, 3].map((depth) => `.${name}~${Array(depth).fill(part).join(">")}`).join();
  if (!isCollapsed) return `${parts(".t")}{${NO_FILL};${NO_LINES}}`;
  const all = parts(":is(.t,.m)");
  // Chromium fills a row or a group that has moved cell by cell, so the lines beneath show between the cells.
  const inherited = `:where(${all}):where(.m *){background-color:inherit;background-image:inherit}`;
  const cellByCell = `${inherited}:is(${all}):has(>.t,>.m){background-clip:text}`;
  return `${parts(".t")}{${NO_FILL}}${all}{${NO_LINES}}${isFirefox() || isWebKit() ? "" : cellByCell}`;
}

/** The empty table for `table`. `name` is a class that no other table has. */
export function backdropOf(table: SurveyedElement, space: BoxSpace, name: string, { looks }: Copier): CopyContent {
  const own = getComputedStyle(table.element);
  const isCollapsed = own.borderCollapse === "collapse";
  const spacing = isCollapsed ? 0 : pixels(own.borderSpacing.split(" ").at(-1) as string);
  const heightOf = ({ rect }: SurveyedElement) => rect.height / Math.abs(space.matrix.d);
  // Measurements are of upright boxes, and a style sheet for phones may have made blocks of the parts.
  let isUsable = !space.matrix.b && !space.matrix.c && own.writingMode === "horizontal-tb";

  function part(seen: SurveyedElement, isMoved: boolean, css: string, inner: (isMoved: boolean) => string = () => "") {
    const { element } = seen;
    const style = getComputedStyle(element);
    const moved = isMoved || isMovedPart(style);
    const hidden = isCollapsed ? NO_FILL : "opacity:0";
    const spans = ["colspan", "rowspan", "span"].map((each) => [each, element.getAttribute(each)]);
    const look = {
      class: looks.of(seen, style, { only: PAINT }),
      style: `box-sizing:border-box;padding:0;${css};${moved ? hidden : `opacity:${style.opacity}`}`,
    };
    const tagName = SPANNING_TAGS.includes(element.localName) ? element.localName : "div";
    return tag(tagName, { ...Object.fromEntries(spans), ...look }, inner(moved));
  }

  function cell(seen: SurveyedElement, isMoved: boolean) {
    const hasContent = seen.children.some((child) => !isTextChild(child) || hasWords(child));
    const width = seen.rect.width / Math.abs(space.matrix.a);
    return part(seen, isMoved, `width:${width}px${hasContent ? ";empty-cells:show" : ""}`);
  }

  function row(seen: SurveyedElement, isMoved: boolean) {
    const cells = partsOf(seen);
    isUsable &&= displayOf(seen) === "table-row" && cells.every((each) => displayOf(each) === "table-cell");
    return part(seen, isMoved, `height:${heightOf(seen)}px`, (moved) =>
      cells.map((each) => cell(each, moved)).join(""),
    );
  }

  const children = partsOf(table);
  // A script can put rows straight into a table.
  const looseRuns = runsOf(children.filter((each) => displayOf(each) === "table-row"));
  const groups = children.filter((each) => /^table-(row|header|footer)-group/.test(displayOf(each)));
  const runsByGroup = new Map(groups.map((group) => [group, runsOf(partsOf(group))]));
  const mattering = runsThatMatter([...[...runsByGroup.values()].flat(), ...looseRuns]);

  /** Rows that do not matter become one, so a long table costs no more than a short one. */
  function rows(runs: SurveyedElement[][], isMoved: boolean) {
    let markup = "";
    let skipped = 0;
    for (const [at, run] of runs.entries()) {
      if (mattering.has(run)) {
        markup += run.map((each) => row(each, isMoved)).join("");
        continue;
      }
      for (const each of run) skipped += heightOf(each) + spacing;
      const next = runs[at + 1];
      if (next && !mattering.has(next)) continue;
      markup += tag("tr", { style: `height:${skipped - spacing}px` }, tag("td", { style: "padding:0" }));
      skipped = 0;
    }
    return markup;
  }

  function child(seen: SurveyedElement): string {
    const { element } = seen;
    const runs = runsByGroup.get(seen);
    if (runs?.some((run) => mattering.has(run))) return part(seen, false, "", (moved) => rows(runs, moved));
    const display = displayOf(seen);
    if (runs) return tag("div", { style: `display:${display}` }, rows(runs, false));
    if (display.startsWith("table-column")) return part(seen, false, "", () => partsOf(seen).map(child).join(""));
    isUsable &&= display === "table-row" || display === "table-caption";
    if (display !== "table-caption") return "";
    return part(seen, false, `height:${heightOf(seen)}px;margin:${getComputedStyle(element).margin};visibility:hidden`);
  }

  const content = children.map(child).join("") + rows(looseRuns, false);
  if (!isUsable) return {};
  const look = looks.of(table, own, { only: PAINT });
  const isTable = own.display.endsWith("table");
  const frame = `padding:${own.padding};${NO_FILL};${isTable && isCollapsed ? "" : "border-color:#0000;"}`;
  const grid = `display:table;width:max-content;border-collapse:${own.borderCollapse};border-spacing:${own.borderSpacing};`;
  // A table that is shown as a block, so that it can scroll, has its grid in a box that no style reaches.
  const { scrollLeft, scrollTop } = table.element;
  const inner = isTable
    ? tag("table", { class: look, style: `${frame}${grid}box-sizing:border-box` }, content)
    : tag(
        "div",
        { class: look, style: `${frame}display:block` },
        tag("table", { style: `${grid}margin:${-scrollTop}px ${scrollLeft}px 0 ${-scrollLeft}px` }, content),
      );

  // Firefox does not clip a table's outer lines.
  const around = NO_LINES + (isFirefox() ? ";overflow:visible!important" : "");
  const rules = unpainting(name, isCollapsed) + (isTable && isCollapsed ? `:has(>.${name}){${around}}` : "");
  return { attributes: { class: name }, inner: inner + tag("style", {}, rules) };
}
