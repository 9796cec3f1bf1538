// The newest frameworks need a newer Node than Maple does.
import { fileURLToPath } from "node:url";

const PREFIX = "e2e/stacks/latest/.node";

/** To be run from the repository's root. */
export const INSTALL_NODE = `micromamba create --yes --quiet --prefix ./${PREFIX} --override-channels --channel conda-forge "nodejs=24"`;

/** This Node if it is new enough, or else where `INSTALL_NODE` puts one. */
export function newerNode() {
  if (process.versions.node.localeCompare("24.15", "en", { numeric: true }) >= 0) return process.execPath;
  return fileURLToPath(new URL(`../${PREFIX}/bin/node`, import.meta.url));
}
