/** When the reviewer last did something. A message has no method, so its timing has to say who caused it. */
export interface ReviewerActivity {
  /** Listens in a window. It is safe to call again. */
  watch(scope: Window): void;
  note(): void;
  isRecent(): boolean;
}

const ACTIONS = ["pointerdown", "pointerup", "click", "keydown", "input", "change", "drop", "paste"];
/** Long enough for a debounced save, or for the "Undo" that some apps offer before they send. */
const RECENT_MS = 10_000;

export function trackActivity(): ReviewerActivity {
  let lastAt = Number.NEGATIVE_INFINITY;

  function note() {
    // The clock starts once the app's handler is done, since that may show a dialog for any length of time.
    lastAt = Number.POSITIVE_INFINITY;
    setTimeout(() => {
      lastAt = performance.now();
    });
  }
  function onAction({ isTrusted }: Event) {
    if (isTrusted) note();
  }

  return {
    note,
    watch(scope) {
      for (const type of ACTIONS) scope.addEventListener(type, onAction, { capture: true, passive: true });
    },
    isRecent: () => performance.now() - lastAt < RECENT_MS,
  };
}
