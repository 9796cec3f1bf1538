import type { RuleName } from "../../review/finding.ts";
import type { Drawn } from "./drawn.ts";
import type { Edges } from "./geometry.ts";

/** One place on the page that breaks a rule. */
export interface PageFault {
  rule: RuleName;
  /** It quotes none of the page's text, which may be private. That is in the anchor. */
  message: string;
  /** Where the fix most likely goes. Absent for a fault of the whole page. */
  at?: Drawn;
  /** What the picture frames, if that is not the whole element. */
  edges?: Edges;
  /** A value that is the cause wherever it is used, such as a pair of colours. */
  value?: string;
  /** With a `value`: what of it belongs to the element in every theme, such as the colour of its text. */
  ownValue?: string;
  /** Other elements that show the same cause. */
  also?: Drawn[];
}

export const px = (length: number) => `${Math.round(length)} px`;
