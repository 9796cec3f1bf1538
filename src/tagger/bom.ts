/** Editors show no byte-order mark, so columns on the first line must not count it. */
export function withoutBom(code: string): string {
  return code.startsWith("\uFEFF") ? code.slice(1) : code;
}
