import { findInImports } from "../imported.ts";
import type { CheckoutSpot } from "../spot.ts";

/** Where a component that is used at a spot is made by `styled`: in the same file, or in one that this imports. */
export async function styledDefinition(
  root: string,
  use: CheckoutSpot,
  name: string | undefined,
): Promise<CheckoutSpot | undefined> {
  const own = name?.split(".").at(-1);
  if (!own || !/^\w+$/.test(own)) return undefined;
  const declares = new RegExp(`\\b${own} = styled\\b`);
  const index = use.lines.findIndex((text) => declares.test(text));
  if (index >= 0) return { ...use, line: index + 1, column: 1 };
  return findInImports(root, use, `${own} = styled`);
}
