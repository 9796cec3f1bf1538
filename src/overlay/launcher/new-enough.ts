/**
 * Tells the browsers in `oldest-browsers.json` from older ones, by what each got last. An older Chrome or Firefox would
 * not give the label that makes a field private, and an older Safari would show the overlay without its colours.
 */
export const isNewEnough = () =>
  "ariaLabelledByElements" in Element.prototype && CSS.supports("color:light-dark(red,red)");
