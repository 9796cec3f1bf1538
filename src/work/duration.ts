const UNITS = { s: 1_000, m: 60_000, h: 3_600_000 };

/** Reads a time such as `90s`, `10m` or `1h`. */
export function parseDurationMs(text: string): number | undefined {
  const [, amount, unit] = /^(\d+(?:\.\d+)?)([smh])$/.exec(text.trim()) ?? [];
  return Number(amount) * UNITS[unit as keyof typeof UNITS] || undefined;
}

export function describeDuration(ms: number): string {
  const [amount, unit] = ms >= UNITS.m && ms % UNITS.m === 0 ? [ms / UNITS.m, "minute"] : [ms / UNITS.s, "second"];
  return `${amount} ${unit}${amount === 1 ? "" : "s"}`;
}
