type RawJson = typeof JSON & { rawJSON(text: string): unknown };

/** Keeps integers that a number cannot hold, such as 64-bit ids. Undefined for what is not JSON. */
export function readJson(text: string | null | undefined): unknown {
  try {
    return JSON.parse(text ?? "", (_key, value, { source = "" }: { source?: string } = {}) =>
      /^-?\d+$/.test(source) && !Number.isSafeInteger(value) ? BigInt(source) : value,
    );
  } catch {
    return undefined;
  }
}

export const writeJson = (data: unknown) =>
  JSON.stringify(data, (_key, value) => (typeof value === "bigint" ? (JSON as RawJson).rawJSON(`${value}`) : value));
