import { day, money, type Order } from "../shop.ts";
import { StatusBadge } from "./status-badge.tsx";

export function OrderTable({ orders, onOpen }: { orders: Order[]; onOpen: (order: Order) => void }) {
  if (!orders.length) return <p className="notice">No orders yet.</p>;
  return (
    <table className="orders">
      <thead>
        <tr>
          <th className="order-id">Order</th>
          <th>Customer</th>
          <th className="wide">Plant</th>
          <th className="wide order-day">Placed</th>
          <th className="order-status">Status</th>
          <th className="number">Total</th>
        </tr>
      </thead>
      <tbody>
        {orders.map((order) => (
          <tr key={order.id} data-maple-key={`order-${order.id}`} onClick={() => onOpen(order)}>
            <td className="order-id">#{order.id}</td>
            <td>
              <button type="button" className="row-link">
                {order.customer}
              </button>
            </td>
            <td className="wide">{order.plant}</td>
            <td className="wide">{day(order.placedAt)}</td>
            <td>
              <StatusBadge status={order.status} />
            </td>
            <td className="number">{money(order.total)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
