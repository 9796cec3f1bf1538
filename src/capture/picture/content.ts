import type { XmlAttributes } from "./markup.ts";

/** What an element becomes, apart from its box. */
export interface CopyContent {
  name?: string | undefined;
  attributes?: XmlAttributes;
  classes?: string[];
  css?: string;
  inner?: string;
}
