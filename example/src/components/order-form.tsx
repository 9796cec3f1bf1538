import { type SubmitEvent, useState } from "react";
import { call, useApi } from "../api.ts";
import type { Plant } from "../shop.ts";
import { Button } from "./button.tsx";
import { Dialog } from "./dialog.tsx";

export function OrderForm({ onClose, onSaved }: { onClose: () => void; onSaved: () => void }) {
  const plants = useApi<Plant[]>("/api/plants");
  const [error, setError] = useState("");

  function save(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(event.currentTarget));
    call("/api/orders", {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ ...fields, quantity: Number(fields.quantity) }),
    }).then(onSaved, ({ message }) => setError(message));
  }

  return (
    <Dialog title="New order" onClose={onClose}>
      <form className="form" onSubmit={save}>
        <label>
          Customer
          <input name="customer" required autoComplete="off" />
        </label>
        <label>
          Plant
          <select name="plant">
            {plants.data?.map((plant) => (
              <option key={plant.id}>{plant.name}</option>
            ))}
          </select>
        </label>
        <label>
          Quantity
          <input name="quantity" type="number" min="1" defaultValue="1" required />
        </label>
        <label>
          Delivery note
          <textarea name="note" rows={2} />
        </label>
        {error && <p role="alert">The order was not saved. {error}</p>}
        <footer className="actions">
          <Button onClick={onClose}>Cancel</Button>
          <Button tone="primary" type="submit">
            Save order
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}
