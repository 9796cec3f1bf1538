/** Alt+C, which no browser and few apps bind. In a field it may be how a letter is typed. */
export function isShortcut(event: Event): boolean {
  const { type, code, altKey, ctrlKey, metaKey, shiftKey } = event as KeyboardEvent;
  if (type !== "keydown" || code !== "KeyC" || !altKey || ctrlKey || metaKey || shiftKey) return false;
  return !(event.composedPath()[0] as Element).matches?.(":read-write");
}
