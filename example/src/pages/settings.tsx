import { type SubmitEvent, useState } from "react";
import { Button } from "../components/button.tsx";

export function Settings() {
  const [saved, setSaved] = useState(false);

  function save(event: SubmitEvent) {
    event.preventDefault();
    setSaved(true);
  }

  return (
    <>
      <div className="page-head">
        <div>
          <h1>Settings</h1>
          <p>How the shop appears on invoices.</p>
        </div>
      </div>
      <form className="card form settings" onSubmit={save} onChange={() => setSaved(false)}>
        <label>
          Shop name
          <input name="shop" defaultValue="Fernhouse" />
        </label>
        <label>
          Email for replies
          <input name="email" type="email" defaultValue="orders@fernhouse.example" />
        </label>
        <label data-maple-private>
          Payout account
          <input name="account" defaultValue="0000 1234 5678" />
        </label>
        <footer className="actions">
          <output>{saved && "Saved."}</output>
          <Button tone="primary" type="submit" style={{ width: 92, overflow: "hidden" }}>
            Save changes
          </Button>
        </footer>
      </form>
    </>
  );
}
