import type { Author } from "../../review/comment.ts";
import { classNames } from "./class-names.ts";

const HUES = [25, 75, 150, 200, 255, 310];

/** Shows an initial, because loading the author's picture would be a request to another host. */
export function Avatar({ author }: { author?: Author | null | undefined }) {
  const letters = [...(author?.name ?? "")];
  const nameHash = letters.reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
  const hue = HUES[nameHash % HUES.length];
  return (
    <span class={classNames("avatar", author?.agent && "agent")} style={`--hue: ${hue}`} aria-hidden="true">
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
