/** A line for each type name that several files export. */
export function typeNameFaults(modules) {
  const homes = new Map();
  for (const { path, typeNames } of modules) {
    for (const name of typeNames) homes.set(name, [...(homes.get(name) ?? []), `src/${path}`]);
  }
  return [...homes]
    .filter(([, paths]) => paths.length > 1)
    .map(([name, paths]) => `${name} is exported by ${paths.join(" and ")}. Give each meaning a name of its own.`);
}
