/** The name of a branch's folder. Two branches can share one. */
export function slugOf(branch: string): string {
  const slug = branch.toLowerCase().replace(/[^a-z0-9._]+/g, "-");
  // From the first to the last character that is neither a hyphen nor a dot.
  return /[^-.](?:.*[^-.])?/.exec(slug)?.[0] ?? "default";
}
