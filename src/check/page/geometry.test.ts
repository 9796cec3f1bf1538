import fc from "fast-check";
import { expect, it } from "vitest";
import { intersectingPairs, intersection, isEmpty } from "./geometry.ts";

const coordinate = fc.integer({ min: -200, max: 400 });
const length = fc.integer({ min: 0, max: 300 });
const box = fc.tuple(coordinate, coordinate, length, length);

it("gives each pair of intersecting boxes once, as comparing all with all does", () => {
  fc.assert(
    fc.property(fc.array(box, { maxLength: 20 }), (boxes) => {
      const items = boxes.map(([left, top, width, height], id) => ({
        id,
        edges: { left, top, right: left + width, bottom: top + height },
      }));
      const all = items.flatMap((b) => items.slice(0, b.id).map((a) => [a, b]));
      const names = (pairs) => pairs.map(([a, b]) => `${a.id} ${b.id}`).sort();
      expect(names([...intersectingPairs(items)])).toEqual(
        names(all.filter(([a, b]) => !isEmpty(intersection(a.edges, b.edges)))),
      );
    }),
  );
});
