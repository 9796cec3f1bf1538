import { existsSync } from "node:fs";
import { join } from "node:path";

/**
 * Next.js takes `route.maple.ts` for a route only where `pageExtensions` has these, which is in a preview's build. So a
 * production build has no such route, and needs no setting to leave it out.
 */
export const PREVIEW_EXTENSIONS = ["maple.ts", "maple.js"];

/** Without its last extension. */
export const NEXT_ROUTE_FILE = "app/api/maple/[...path]/route.maple";

export const NEXT_ROUTE_TEXT = `// The ending of this file's name keeps the route out of every build but a preview's.
import { handler } from "maple-loop/preview-route";

export { handler as GET, handler as POST, handler as PATCH, handler as DELETE };
`;

/** The folder of the app's route for Maple, whoever wrote it. */
export function nextRouteFolder(projectDir: string): string | undefined {
  return ["app", "src/app", "pages", "src/pages"].map((root) => join(projectDir, root, "api/maple")).find(existsSync);
}
