export function Problem({ text }: { text: string | false | undefined }) {
  if (!text) return null;
  return (
    <p class="note danger" role="alert">
      {text}
    </p>
  );
}
