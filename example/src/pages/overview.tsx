import { useApi } from "../api.ts";
import { Button } from "../components/button.tsx";
import { Waiting } from "../components/waiting.tsx";
import { navigate } from "../router.ts";
import { money, type Summary } from "../shop.ts";

function Stat({ label, value }: { label: string; value: string | number }) {
  return (
    <div className="card stat">
      <span>{label}</span>
      <strong>{value}</strong>
    </div>
  );
}

function SalesChart({ weeks }: Pick<Summary, "weeks">) {
  const best = Math.max(...weeks.map(({ sales }) => sales));
  return (
    <section className="card">
      <h2>Weekly sales</h2>
      <ol className="chart">
        {weeks.map(({ week, sales }) => (
          <li key={week}>
            <span className="wide">{money(sales)}</span>
            <div className="bar" style={{ height: `${(sales / best) * 78}%` }} />
            <span>W{week}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}

export function Overview() {
  const { data: summary, ...request } = useApi<Summary>("/api/summary");
  return (
    <>
      <div className="page-head">
        <div>
          <h1>Overview</h1>
          <p>How the nursery is doing this month.</p>
        </div>
        <div className="actions">
          <Button style={{ marginTop: 10 }} onClick={() => print()}>
            Print report
          </Button>
          <Button tone="primary" onClick={() => navigate("/orders")}>
            View orders
          </Button>
        </div>
      </div>
      {summary ? (
        <>
          <div className="stats">
            <Stat label="Revenue" value={money(summary.revenue)} />
            <Stat label="Orders" value={summary.orders} />
            <Stat label="To ship" value={summary.pending} />
          </div>
          <SalesChart weeks={summary.weeks} />
        </>
      ) : (
        <Waiting {...request} />
      )}
    </>
  );
}
