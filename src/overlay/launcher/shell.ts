import type { Recorder } from "../../capture/recorder.ts";
import type { PageSettings, RouteConnection } from "./connection.ts";

/** Stands in for the HTTP status of a request that got no response. */
export const NO_ANSWER = 0;

export type OverlayCommand = "pick" | "shortcut" | "panel";

/** What the launcher hands to the app. The two are bundled apart, so this object is all that they share. */
export interface LauncherShell extends PageSettings, RouteConnection {
  root: ShadowRoot;
  dock: HTMLElement;
  recorder: Recorder;
  mocked: boolean;
  /** The address that the page was opened with, before its router or Maple took anything out. */
  address: string;
  /** Whether drafts were stored when the page opened. Any that come later are being written in another tab. */
  hadDrafts: unknown;
  /** Aborts on unmount. */
  signal: AbortSignal;
  /** Reads the comments again, and gives the HTTP status, or `NO_ANSWER`. The app replaces it. */
  refresh(): Promise<number>;
  /** Starts watching the route afresh, as after a sign-in. */
  wake(): void;
  /** Puts the overlay back above whatever the page has opened. */
  raise(): void;
  /** Sees the page's input before the page does. `ours` is true for an event in the overlay. */
  intercept?: ((event: Event, ours: boolean) => void) | undefined;
}

export interface OverlayApp {
  run(command: OverlayCommand): void;
}
