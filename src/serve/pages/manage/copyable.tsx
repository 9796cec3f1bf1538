/** @jsxImportSource hono/jsx */

/** Text that is meant to be pasted elsewhere. */
export function Copyable({ label, text }: { label: string; text: string }) {
  return (
    <figure class="copyable" aria-label={label}>
      <figcaption class="row">
        <span class="grow">{label}</span>
        <button class="button" type="button" data-copy aria-live="polite">
          Copy
        </button>
      </figcaption>
      <pre>{text}</pre>
    </figure>
  );
}
