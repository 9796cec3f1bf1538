import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const data = require("@mdn/browser-compat-data");
const OLDEST_BROWSERS = JSON.parse(readFileSync("src/overlay/oldest-browsers.json", "utf8"));

/** A feature is named by its path in MDN's data, such as `api.Element.checkVisibility`. */
export const compatOf = (feature) => feature.split(".").reduce((node, key) => node?.[key], data)?.__compat;

const isIn = (version) => (entry) =>
  !entry.flags &&
  !entry.prefix &&
  !entry.alternative_name &&
  Number.parseFloat(`${entry.version_added}`.replace("≤", "")) <= version;

/** Those of the oldest browsers that do not have a feature. */
export function lackedBy(feature) {
  const support = compatOf(feature)?.support;
  return Object.entries(support ? OLDEST_BROWSERS : {})
    .filter(([browser, version]) => ![support[browser]].flat().some(isIn(version)))
    .map(([browser, version]) => `${browser} ${version}`);
}
