export function shorten(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  return `${text.slice(0, maxChars - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

export function firstLine(text: string): string {
  return text.trim().split(/[\r\n\u2028\u2029]/, 1)[0] ?? "";
}
