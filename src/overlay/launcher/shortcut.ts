/** With Option+C, a Mac's Polish and Baltic layouts type these letters of their alphabets, which have no other key. */
const OWN_LETTERS = /[ćč]/i;

/**
 * Alt+C, which no browser and few apps bind. It counts in the page's fields too, where a Mac would type "ç", but not
 * in Maple's own. AltGr never matches: a browser reports it with Control, or as no Alt.
 */
export function isShortcut(event: Event, ours?: boolean): boolean {
  const press = event as KeyboardEvent;
  const isAltC =
    press.code === "KeyC" && press.altKey && !press.ctrlKey && !press.metaKey && !press.shiftKey && !press.isComposing;
  if (!isAltC || press.type !== "keydown" || press.repeat) return false;
  return !((ours || OWN_LETTERS.test(press.key)) && (event.composedPath()[0] as Element).matches(":read-write"));
}
