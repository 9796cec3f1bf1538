export interface Source {
  path: string;
  line: number;
  column: number;
}

/** Splits `path:line:column`. The path may hold colons itself, and the column may be missing. */
export function parseSource(source: string | undefined): Source | undefined {
  const [, path, line, column = "1"] = /^(.{1,4096}?):([1-9]\d{0,8})(?::(\d{1,9}))?$/.exec(source ?? "") ?? [];
  return path && line ? { path, line: Number(line), column: Number(column) } : undefined;
}
