import { MapleError } from "../../review/error.ts";
import { checkOptions, type MapleOptions } from "../overlay-script.ts";

export interface MapleNuxtOptions extends MapleOptions {
  /** Serves the route from the app's own server, in a preview's build only. */
  mountRoute?: boolean | undefined;
}

const badOption = (problem: string) =>
  new MapleError("bad_nuxt_option", {
    problem,
    fix: 'In nuxt.config, write maple: { mountRoute: true } or maple: { route: "https://maple.example.com/api/maple" }.',
  });

/** The options under the key `maple`, and those beside the module's name, which win. */
export function readOptions(configured: unknown = {}, inline: MapleNuxtOptions = {}): MapleNuxtOptions {
  if (typeof configured !== "object") throw badOption(`The key maple is ${JSON.stringify(configured)}, not an object.`);
  const { route, project, mountRoute, ...others } = { ...configured, ...inline };
  const [unknown] = Object.keys(others);
  if (unknown) throw badOption(`Maple has no option named ${JSON.stringify(unknown)}.`);
  if (mountRoute !== undefined && typeof mountRoute !== "boolean") {
    throw badOption(`Maple's mountRoute option is ${JSON.stringify(mountRoute)}, which is neither true nor false.`);
  }
  checkOptions({ route, project });
  return { route, project, mountRoute };
}
