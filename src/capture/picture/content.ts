import type { XmlAttributes } from "./markup.ts";

/** What an element becomes, apart from its box. */
export interface CopyContent {
  name?: string | undefined;
  attributes?: XmlAttributes;
  classes?: string[];
  css?: string;
  inner?: string;
}

/** Without `sync`, WebKit leaves a large image out while it decodes it in the background. */
export const imageContent = (src: string): CopyContent => ({ name: "img", attributes: { src, decoding: "sync" } });
