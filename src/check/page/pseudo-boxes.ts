import { type Drawn, hasTransform, innerEdges, outward } from "./drawn.ts";
import { type Edges, intersection, isEmpty } from "./geometry.ts";

/** Where a positioned pseudo-element is drawn. Undefined if it has no box, and the whole page if that is not known. */
function boxOfPseudo(host: Drawn, pseudo: string): Edges | undefined {
  const style = getComputedStyle(host.element, pseudo);
  if (style.content === "none" || style.display === "none" || style.position !== "absolute") return undefined;
  const holder = [...outward(host)].find((each) => each.style.position !== "static" || hasTransform(each));
  if (!holder || style.transform !== "none" || style.translate !== "none") {
    return { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
  }
  const origin = innerEdges(holder);
  const left = origin.left + Number.parseFloat(style.left);
  const top = origin.top + Number.parseFloat(style.top);
  return { left, top, right: left + Number.parseFloat(style.width), bottom: top + Number.parseFloat(style.height) };
}

/** Whether a pseudo-element of an element around a text lies under or over it, and so may be its background. */
export function meetsPseudo(text: Drawn): boolean {
  const boxes = [...outward(text)].flatMap((host) =>
    ["::before", "::after"].flatMap((pseudo) => boxOfPseudo(host, pseudo) ?? []),
  );
  return boxes.some((box) => !isEmpty(intersection(box, text.edges)));
}
