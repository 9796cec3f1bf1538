import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { ROOT } from "../../support/bins.ts";

export const COMPOSE = parse(readFileSync(join(ROOT, "compose.yaml"), "utf8"));

/** A service's variables, as Compose makes them from the `settings` in .env. A name with no value is passed on if set. */
export function environmentOf(service, settings) {
  function fill(_whole, name, complaint) {
    if (complaint && !settings[name]) throw new Error(`${name}: ${complaint}`);
    return settings[name] ?? "";
  }
  const filled = Object.entries(COMPOSE.services[service].environment).map(([name, value]) => [
    name,
    value === null ? settings[name] : value.replace(/\$\{(\w+)(?::\?([^}]*))?\}/g, fill),
  ]);
  return Object.fromEntries(filled.filter(([, value]) => value !== undefined));
}
