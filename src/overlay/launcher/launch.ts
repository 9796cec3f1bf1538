import { watchFields } from "../../anchor/field-memory.ts";
import { DECLARED_APP, type DeclaringWindow } from "../../capture/declared-app.ts";
import { startRecorder } from "../../capture/recorder.ts";
import { bootMock } from "../../mock/boot.ts";
import { connect, type PageSettings } from "./connection.ts";
import { createDock } from "./dock.ts";
import { INPUT_EVENTS } from "./event-types.ts";
import { watchRoute } from "./live.ts";
import type { LauncherShell, OverlayApp, OverlayCommand } from "./shell.ts";
import { NO_ANSWER } from "./shell.ts";
import { shield, swallow } from "./shield.ts";
import { isShortcut } from "./shortcut.ts";
import { load } from "./storage.ts";
import { keepOnTop } from "./top-layer.ts";

const MOUNTED = Symbol.for("maple.overlay");
type Marked = DeclaringWindow & { [MOUNTED]?: true };

/** An address with one of these in it leads to a comment, or comes from pairing or signing in. */
const LINK_PARAMETER = /maple-(comment|solo|session)=/;

/** Shows the dock and watches the route. The app is loaded once there is something for it to show or do. */
export function launch(
  page: PageSettings,
  loadApp: () => Promise<{ start(shell: LauncherShell): Promise<OverlayApp> }>,
  loadMock: Parameters<typeof bootMock>[0],
): () => void {
  // This counts even if the page has an overlay already, since that of `maple review` does not know the app.
  if (page.app) (window as Marked)[DECLARED_APP] = page.app;
  // An overlay reaches into frames of its own origin, so those need none.
  const outer = frameElement?.ownerDocument.defaultView as Marked | undefined;
  if ((window as Marked)[MOUNTED] || outer?.[MOUNTED]) return () => {};
  (window as Marked)[MOUNTED] = true;

  const mounted = new AbortController();
  const { signal } = mounted;
  watchFields(signal);
  const address = location.href;
  const connection = connect(page, signal);
  const isOurs = (url: string) => url.startsWith(`${connection.route}/`);
  const mocked = bootMock(loadMock);
  const host = document.createElement("maple-overlay");
  host.dataset.mapleOverlay = "";
  host.popover = "manual";
  const root = host.attachShadow({ mode: "open" });
  let app: Promise<OverlayApp> | undefined;
  function startApp() {
    app ??= loadApp().then(({ start }) => start(shell));
    return app;
  }
  const startQuietly = () => startApp().catch(() => {});

  async function run(command: OverlayCommand) {
    const early: Event[] = [];
    // Until the app has loaded, input is kept from the page. The app then takes a click as the pick, and keys as typed.
    shell.intercept ??= (event) => {
      early.push(event);
      if (event.cancelable) swallow(event);
    };
    followIntoFrames();
    try {
      (await startApp()).run(command);
      for (const event of early) shell.intercept?.(event, false);
    } catch {
      shell.intercept = undefined;
      shell.dock.role = "alert";
      const pickButtonText = shell.dock.firstChild?.lastChild;
      pickButtonText?.replaceWith("Maple could not load. Reload to retry.");
    }
  }

  function hear(event: Event, ours?: boolean) {
    if (!isShortcut(event, ours)) return shell.intercept?.(event, !!ours);
    swallow(event);
    run("shortcut");
  }
  function followIntoFrames() {
    for (const { contentDocument } of document.querySelectorAll("iframe")) {
      for (const type of INPUT_EVENTS) {
        contentDocument?.defaultView?.addEventListener(type, hear, { capture: true, signal });
      }
    }
  }
  // The window loses the focus when a frame gets it, and from then on hears no key.
  addEventListener("blur", followIntoFrames, { signal });
  shield(host, signal, hear);

  // `raise` and `wake` are added when the document is ready.
  const shell = {
    ...page,
    ...connection,
    root,
    dock: createDock(root, run),
    recorder: startRecorder(isOurs, signal),
    mocked,
    hadDrafts: load("drafts"),
    address,
    signal,
    async refresh() {
      try {
        const response = await connection.request("/comments");
        const { comments } = await response.json();
        if (comments?.length) startQuietly();
        return response.status;
      } catch {
        return NO_ANSWER;
      }
    },
  } as LauncherShell;
  shell.dock.onpointerenter = startQuietly;

  function show() {
    shell.raise = keepOnTop(host, signal);
    shell.wake = watchRoute(shell);
    const cameByLink = LINK_PARAMETER.test(address);
    if (mocked || cameByLink || shell.hadDrafts) startQuietly();
    addEventListener("storage", () => load("drafts") && startQuietly(), { signal });
  }
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", show, { signal });
  else show();

  return () => {
    if (signal.aborted) return;
    mounted.abort();
    delete (window as Marked)[MOUNTED];
    delete (window as Marked)[DECLARED_APP];
  };
}
