import { existsSync } from "node:fs";
import { join } from "node:path";

/**
 * Next.js takes `route.maple.ts` for a route only where `pageExtensions` has these, which is in a preview's build. So a
 * production build has no such route, and needs no setting to leave it out.
 */
export const PREVIEW_EXTENSIONS = ["maple.ts", "maple.js", "maple.mjs"];

/** Without its last extension. */
export const NEXT_ROUTE_FILE = "app/api/maple/[...path]/route.maple";

export const NEXT_ROUTE_TEXT = `// The ending of this file's name keeps the route out of every build but a preview's.
import { handler } from "maple-loop/preview-route";

export { handler as GET, handler as POST, handler as PATCH, handler as DELETE };
`;

/** Every `.js` and `.ts` file in `pages/` is a route in every build, whatever else its name has. */
export const PAGES_ROUTE_FILE = "pages/api/maple/[...path].maple.mjs";

export const PAGES_ROUTE_TEXT = `// The ending of this file's name keeps the route out of every build but a preview's.
import { listener } from "maple-loop/next-pages-route";

export const config = { api: { bodyParser: false, externalResolver: true } };
export default listener;
`;

/** The folder of the app's route for Maple, whoever wrote it. */
export function nextRouteFolder(projectDir: string): string | undefined {
  return ["app", "src/app", "pages", "src/pages"].map((root) => join(projectDir, root, "api/maple")).find(existsSync);
}
