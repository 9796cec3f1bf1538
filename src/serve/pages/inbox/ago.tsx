/** @jsxImportSource hono/jsx */

const UNITS = [
  ["year", 31_536_000],
  ["month", 2_592_000],
  ["day", 86_400],
  ["hour", 3_600],
  ["minute", 60],
] as const;
const relative = new Intl.RelativeTimeFormat("en");

export function Ago({ time }: { time: string | undefined }) {
  const seconds = (Date.now() - Date.parse(time ?? "")) / 1000;
  if (Number.isNaN(seconds)) return null;
  const [unit, size] = UNITS.find(([, size]) => seconds >= size) ?? [];
  return (
    <time class="muted small" datetime={time} title={time}>
      {unit && size ? relative.format(-Math.floor(seconds / size), unit) : "just now"}
    </time>
  );
}
