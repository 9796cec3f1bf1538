import { useState } from "react";
import { call } from "../api.ts";
import { day, money, type Order } from "../shop.ts";
import { Button } from "./button.tsx";
import { Dialog } from "./dialog.tsx";
import { StatusBadge } from "./status-badge.tsx";

interface Props {
  order: Order;
  onClose: () => void;
  onDeleted: () => void;
}

export function OrderDetails({ order, onClose, onDeleted }: Props) {
  const [error, setError] = useState("");
  const remove = () =>
    call(`/api/orders/${order.id}`, { method: "DELETE" }).then(onDeleted, ({ message }) => setError(message));
  return (
    <Dialog title={`Order ${order.id}`} onClose={onClose}>
      <p className="order-customer nowrap">{order.customer}</p>
      <dl className="facts">
        <dt>Status</dt>
        <dd>
          <StatusBadge status={order.status} />
        </dd>
        <dt>Plants</dt>
        <dd>
          {order.quantity} × {order.plant}
        </dd>
        <dt>Placed</dt>
        <dd>{day(order.placedAt)}</dd>
        <dt>Total</dt>
        <dd>{money(order.total)}</dd>
        <dt>Note</dt>
        <dd>{order.note || "None"}</dd>
      </dl>
      {error && <p role="alert">The order was not deleted. {error}</p>}
      <footer className="actions">
        <Button onClick={onClose}>Close</Button>
        <Button tone="danger" onClick={remove}>
          Delete
        </Button>
      </footer>
    </Dialog>
  );
}
