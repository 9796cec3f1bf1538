declare module "sugarss" {
  import type { Parser, Root } from "postcss";

  export const parse: Parser<Root>;
}
