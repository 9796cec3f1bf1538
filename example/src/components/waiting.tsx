import { Button } from "./button.tsx";

export function Waiting({ error, reload }: { error?: string; reload: () => void }) {
  if (!error) return <p className="card notice">Loading…</p>;
  return (
    <div className="card notice" role="alert">
      <p>This did not load. {error}</p>
      <Button onClick={reload}>Try again</Button>
    </div>
  );
}
