/** The one spelling of values that do the same. */
export function plainKeywords(property: string, value: string, isRightToLeft: boolean): string {
  if (property.endsWith("gap")) return value.replaceAll("normal", "0px");
  if (property === "align-items") return value.replace("flex-", "").replace("normal", "stretch");
  if (property === "justify-content") return value.replace("flex-", "").replace("normal", "start");
  if (property !== "text-align") return value;
  const [start, end] = isRightToLeft ? ["right", "left"] : ["left", "right"];
  return value
    .replace(/^-\w+-/, "")
    .replace("start", start)
    .replace("end", end);
}
