import { composerStyles } from "./composer/styles.ts";
import { pickerStyles } from "./pick/styles.ts";
import { pinStyles } from "./pins/styles.ts";
import { baseStyles } from "./ui/base-styles.ts";
import { cardStyles } from "./ui/card-styles.ts";
import { noticeStyles } from "./ui/notice-styles.ts";

/** The styles that the first comment needs, in cascade order. Views that load later bring their own. */
export const styles = [baseStyles, cardStyles, composerStyles, pinStyles, pickerStyles, noticeStyles].join("");
