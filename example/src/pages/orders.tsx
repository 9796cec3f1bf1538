import { useState } from "react";
import { useApi } from "../api.ts";
import { Button } from "../components/button.tsx";
import { Menu } from "../components/menu.tsx";
import { OrderDetails } from "../components/order-details.tsx";
import { OrderForm } from "../components/order-form.tsx";
import { OrderTable } from "../components/order-table.tsx";
import { Waiting } from "../components/waiting.tsx";
import type { Order, OrderPage } from "../shop.ts";

const FILTERS = ["All", "Pending", "Shipped", "Delivered"];

export function Orders() {
  const [{ filter, page }, setQuery] = useState({ filter: "All", page: 1 });
  const [open, setOpen] = useState<Order | "new">();
  const status = filter === "All" ? "" : `&status=${filter.toLowerCase()}`;
  const { data: orders, ...request } = useApi<OrderPage>(`/api/orders?page=${page}${status}`);

  const close = () => setOpen(undefined);
  function changed() {
    close();
    request.reload();
  }

  return (
    <>
      <div className="page-head">
        <div>
          <h1>Orders</h1>
          <p>Everything sold this month.</p>
        </div>
        <div className="actions">
          <Menu
            label={`Status: ${filter}`}
            items={FILTERS.map((label) => ({ label, onSelect: () => setQuery({ filter: label, page: 1 }) }))}
          />
          <Button tone="primary" onClick={() => setOpen("new")}>
            New order
          </Button>
        </div>
      </div>
      {orders ? (
        <section className="card flush">
          <OrderTable orders={orders.data} onOpen={setOpen} />
          <footer className="paging">
            <p>
              {orders.meta.total} orders · page {orders.meta.page} of {orders.meta.pageCount}
            </p>
            <Button disabled={orders.meta.page <= 1} onClick={() => setQuery({ filter, page: orders.meta.page - 1 })}>
              Previous
            </Button>
            <Button
              disabled={orders.meta.page >= orders.meta.pageCount}
              onClick={() => setQuery({ filter, page: orders.meta.page + 1 })}
            >
              Next
            </Button>
          </footer>
        </section>
      ) : (
        <Waiting {...request} />
      )}
      {open === "new" && <OrderForm onClose={close} onSaved={changed} />}
      {typeof open === "object" && <OrderDetails order={open} onClose={close} onDeleted={changed} />}
    </>
  );
}
