import { ROWS } from "../../anchor/item.ts";
import { labelAgrees, labelReadsAsAction, wordsOfName } from "../../review/action-words.ts";

const ICON_WORDS = ["trash", "delete", "remove", "logout", "signout", "star", "heart", "favorite", "bookmark"];
const ACTION_SYMBOL = /^[★☆♥♡❤👍👎]\uFE0F?\s*\d*$/u;
/** How Rails, Turbo and htmx mark a link that acts. */
const MARKED = "[data-confirm],[data-turbo-confirm],[hx-confirm],[data-method],[data-turbo-method]";
export const DIALOGS = "dialog,[role=dialog],[role=alertdialog]";

function hasActionIcon(element: Element): boolean {
  if (/\p{L}/u.test(element.textContent)) return false;
  if (ACTION_SYMBOL.test(element.textContent.trim())) return true;
  const icons = [element, ...element.querySelectorAll("svg,use,i,img,span")];
  const names = icons.flatMap((icon) =>
    ["class", "id", "data-testid", "data-icon", "alt", "src", "href"].map((name) => icon.getAttribute(name) ?? ""),
  );
  return names.flatMap(wordsOfName).some((word) => ICON_WORDS.includes(word));
}

/** Whether using a control, which the reviewer knew as `label`, promises to change something. */
export function readsAsAction(element: Element, label = ""): boolean {
  const control = element.closest("a,button,[role=button],[role=menuitem]") ?? element;
  const { value } = control.matches("input[type=button],input[type=submit]")
    ? (control as HTMLInputElement)
    : { value: "" };
  const names = [label, value, control.textContent.trim(), control.ariaLabel, control.getAttribute("title")];
  // In a menu of pages, these are places.
  const isPlace = control.closest("nav,[role=navigation],[role=tab]") && /^(archive|trash)\b/i.test(label);
  const togglesRecord = element.closest("[role=switch],[aria-pressed]") && element.closest(ROWS);
  return (
    !isPlace &&
    (!!togglesRecord ||
      control.matches(MARKED) ||
      hasActionIcon(control) ||
      names.some((name) => name && labelReadsAsAction(name)))
  );
}

/** Whether using a control would go on with an action that an earlier step began, as "Yes" in a dialog does. */
export function mayConfirm(element: Element, label = ""): boolean {
  return labelAgrees(label) || (!!element.closest(DIALOGS) && !/^(cancel|close|no|back|keep)\b/i.test(label));
}
