import type { Order } from "../shop.ts";

export function StatusBadge({ status }: { status: Order["status"] }) {
  return <span className={`badge ${status}`}>{status}</span>;
}
