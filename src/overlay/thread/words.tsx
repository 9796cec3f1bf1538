/** An http(s) address, up to a space, a quote or an angle bracket. Punctuation at its end belongs to the sentence. */
const ADDRESS = /(https?:\/\/[^\s<>"'`]*[^\s<>"'`.,;:!?)\]])/;

/** A person's text as written. Only an http(s) address becomes anything else: a link that shows where it leads. */
export function Words({ text }: { text: string }) {
  // Splitting keeps what the pattern's group matched, so every second part is an address.
  const isAddress = (index: number) => index % 2 === 1;
  return (
    <p class="words" dir="auto">
      {text.split(ADDRESS).map((part, index) =>
        isAddress(index) ? (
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
