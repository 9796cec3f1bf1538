import { launch } from "./launcher/launch.ts";
import { isNewEnough } from "./launcher/new-enough.ts";

export interface MountOptions {
  /** Where Maple's route is mounted: a path, or a team server's address. By default `/api/maple`. */
  route?: string | undefined;
  /** The project on a team server. */
  project?: string | undefined;
  /** The branch under review. By default the route's. */
  branch?: string | undefined;
  /** The app's folder in the repository, such as `apps/shop`. It keeps its comments off the repository's other apps. */
  app?: string | undefined;
}

/**
 * Adds the overlay to the page, and returns the function that removes it. Does nothing on a server, or on a page
 * that has the overlay already. Call it before the app's first request, so that mocked states apply to that too.
 *
 * @example
 * useEffect(() => mountMaple({ route: "/api/maple" }), []);
 */
export function mountMaple({ route, project, branch, app }: MountOptions = {}): () => void {
  if (typeof document === "undefined") return () => {};
  if (!isNewEnough()) {
    import("./too-old.ts");
    return () => {};
  }
  return launch(
    { route: route || "/api/maple", project, branch, app },
    () => import("./app.tsx"),
    () => import("../mock/engine.ts"),
  );
}
