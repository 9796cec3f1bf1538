import type { Author } from "../../review/comment.ts";

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
const DAY_MS = 24 * HOUR_MS;
const WEEK_MS = 7 * DAY_MS;

function ago(date: Date): string {
  const elapsedMs = Date.now() - date.getTime();
  if (elapsedMs > WEEK_MS) return date.toLocaleDateString("en", { day: "numeric", month: "short" });
  if (elapsedMs >= DAY_MS) return `${Math.floor(elapsedMs / DAY_MS)}d ago`;
  if (elapsedMs >= HOUR_MS) return `${Math.floor(elapsedMs / HOUR_MS)}h ago`;
  if (elapsedMs >= MINUTE_MS) return `${Math.floor(elapsedMs / MINUTE_MS)}m ago`;
  return "just now";
}

export function Byline({ author, at }: { author?: Author | undefined; at?: string | undefined }) {
  const date = new Date(at ?? "");
  return (
    <span class="byline">
      {/* Unless it has a token of its own, an agent signs with its developer's name, who did not write this. */}
      <bdi title={author?.name}>
        {author?.agent && !author.id.startsWith("token:") ? "Agent" : (author?.name ?? "Unknown")}
      </bdi>
      {author?.provenance === "guest" && <span class="guest-badge">Guest</span>}
      {date.getTime() > 0 && (
        <time dateTime={at} title={date.toLocaleString()}>
          {ago(date)}
        </time>
      )}
    </span>
  );
}
