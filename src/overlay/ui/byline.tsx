import type { Author } from "../../review/comment.ts";

const HUES = [25, 75, 150, 200, 255, 310];
const UNITS = [
  ["d", 86_400_000],
  ["h", 3_600_000],
  ["m", 60_000],
] as const;
const WEEK_MS = 7 * 86_400_000;

function ago(date: Date): string {
  const elapsedMs = Date.now() - date.getTime();
  if (elapsedMs > WEEK_MS) return date.toLocaleDateString("en", { day: "numeric", month: "short" });
  const unit = UNITS.find(([, ms]) => elapsedMs >= ms);
  return unit ? `${Math.floor(elapsedMs / unit[1])}${unit[0]} ago` : "just now";
}

/** An initial, never the author's picture: that would be a request to another host. */
export function Avatar({ author }: { author?: Author | null | undefined }) {
  const letters = [...(author?.name ?? "")];
  const hue = HUES[letters.reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % HUES.length];
  return (
    <span class={`avatar${author?.agent ? " agent" : ""}`} style={`--hue:${hue}`} aria-hidden="true">
      {author?.agent ? (
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d="m12 4 2 6 6 2-6 2-2 6-2-6-6-2 6-2z" />
        </svg>
      ) : (
        (letters[0]?.toUpperCase() ?? "?")
      )}
    </span>
  );
}

export function Byline({ author, at }: { author?: Author | undefined; at?: string | undefined }) {
  const date = new Date(at ?? "");
  return (
    <span class="byline">
      {/* An agent signs with its developer's name, who did not write this. */}
      <bdi title={author?.name}>{author?.agent ? "Agent" : (author?.name ?? "Unknown")}</bdi>
      {author?.provenance === "guest" && <span class="guest-badge">Guest</span>}
      {date.getTime() > 0 && (
        <time dateTime={at} title={date.toLocaleString()}>
          {ago(date)}
        </time>
      )}
    </span>
  );
}
