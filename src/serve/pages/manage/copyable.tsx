/** @jsxImportSource hono/jsx */

/** Text that is meant to be pasted elsewhere. */
export function Copyable({ label, text, isNew }: { label: string; text: string; isNew?: boolean }) {
  return (
    <figure class={isNew ? "copyable new" : "copyable"} aria-label={label}>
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
