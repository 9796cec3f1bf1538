/** Alt+C, which no browser and few apps bind. It does not count in a text field, where it may type a letter. */
export function isShortcut(event: Event): boolean {
  const { type, code, altKey, ctrlKey, metaKey, shiftKey } = event as KeyboardEvent;
  if (type !== "keydown" || code !== "KeyC" || !altKey || ctrlKey || metaKey || shiftKey) return false;
  return !(event.composedPath()[0] as Element).matches?.(":read-write");
}
