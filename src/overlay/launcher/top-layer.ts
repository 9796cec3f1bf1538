import { onUnmount } from "../../anchor/on-unmount.ts";

/** Everything outside a modal dialog is inert, and a click outside a popover closes it, so the overlay moves in. */
const EXCLUSIVE = "dialog:modal,:popover-open:not([popover=manual])";

/** Keeps the host in the document and above everything, and returns the function that raises it again. */
export function keepOnTop(host: HTMLElement, signal: AbortSignal): () => void {
  let layers: Element[] = [];

  function place(force?: boolean) {
    layers = layers.filter((layer) => layer.isConnected && layer.matches(EXCLUSIVE));
    // The host stays outside <body>, so that an app that replaces or styles the body does not affect it.
    const parent = layers.at(-1) ?? document.documentElement;
    if (signal.aborted || (host.parentNode === parent && !force)) return;
    const focused = host.shadowRoot?.activeElement as HTMLElement | null;
    if (host.parentNode === parent) host.hidePopover();
    else parent.append(host);
    host.showPopover();
    focused?.focus({ preventScroll: true });
  }

  function notice(nodes: Iterable<EventTarget>) {
    for (const layer of nodes as Iterable<Element>) {
      if (layer.matches?.(EXCLUSIVE) && !layers.includes(layer)) {
        layers.push(layer);
        // These events do not leave a shadow root.
        for (const type of ["close", "toggle"]) layer.addEventListener(type, () => place(), { signal });
      }
    }
  }

  // A dialog takes the focus when it opens, which finds it even in a shadow root.
  for (const type of ["focusin", "toggle"]) {
    const onEvent = (event: Event) => {
      const path = event.composedPath();
      if (path.includes(host)) return;
      notice(path.reverse());
      // A popover that has just opened lies above the host, even where the host need not move into it.
      const openedPopover = type === "toggle" && (event.target as Element).matches(":popover-open");
      // The timer lets the page finish opening its layer first.
      setTimeout(() => place(openedPopover));
    };
    addEventListener(type, onEvent, { capture: true, signal });
  }
  const observer = new MutationObserver(() => place());
  observer.observe(document, { childList: true, subtree: true });
  onUnmount(signal, () => {
    observer.disconnect();
    host.remove();
  });
  notice(document.querySelectorAll(EXCLUSIVE));
  place();
  return () => place(true);
}
