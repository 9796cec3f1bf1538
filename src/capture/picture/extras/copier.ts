import type { CopyContent } from "../content.ts";
import type { Spot } from "../gaps.ts";
import type { BoxSpace } from "../geometry.ts";
import type { SheetOptions } from "../sheet.ts";
import type { SurveyedElement, SurveyedPage } from "../survey.ts";

/** What the extras may use of the copy that is under way. */
export interface Copier {
  top: SurveyedPage;
  secretText: Map<Text, string>;
  pause(): unknown;
  /** Lists something that has been hatched. */
  missing(kind: string, spot: Spot): void;
  looks: {
    of(seen: SurveyedElement, style: CSSStyleDeclaration, options?: SheetOptions): string;
    ofPart(seen: SurveyedElement, style: CSSStyleDeclaration, pseudo: string): string;
    font(seen: SurveyedElement, style: CSSStyleDeclaration): string;
  };
  childContent(
    seen: SurveyedElement,
    style: CSSStyleDeclaration,
    space: BoxSpace,
    mayPlace: boolean,
  ): Promise<CopyContent>;
}
