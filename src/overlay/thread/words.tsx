const ADDRESS = /(https?:\/\/[^\s<>"'`]*[^\s<>"'`.,;:!?)\]])/;

/** A person's text as written. Only an http(s) address becomes anything else: a link that shows where it leads. */
export function Words({ text }: { text: string }) {
  return (
    <p class="words" dir="auto">
      {text.split(ADDRESS).map((part, index) =>
        index % 2 ? (
          <a href={part} target="_blank" rel="noopener noreferrer nofollow">
            {part}
          </a>
        ) : (
          part
        ),
      )}
    </p>
  );
}
