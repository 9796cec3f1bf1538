import { useApi } from "../api.ts";
import { Waiting } from "../components/waiting.tsx";
import { money, type Plant } from "../shop.ts";

const LEAF = "M50 62C38 46 40 24 50 10c10 14 12 36 0 52z";

function PlantCard({ plant }: { plant: Plant }) {
  const leaves = 3 + (plant.id % 3) * 2;
  const angles = Array.from({ length: leaves }, (_, leaf) => (leaf - (leaves - 1) / 2) * 24);
  return (
    <li className="card flush plant">
      <svg viewBox="0 0 100 100" aria-hidden="true" style={{ color: `oklch(0.62 0.12 ${115 + plant.id * 12})` }}>
        {angles.map((angle) => (
          <path key={angle} d={LEAF} transform={`rotate(${angle} 50 62)`} fill="currentColor" opacity="0.85" />
        ))}
        <path d="M35 62h30l-4 28H39z" fill="#c9825a" />
      </svg>
      <div className="plant-title">
        <h2>{plant.name}</h2>
        <strong>{money(plant.price)}</strong>
      </div>
      <p>
        {plant.care} · {plant.stock} in stock
      </p>
    </li>
  );
}

export function Plants() {
  const { data: plants, ...request } = useApi<Plant[]>("/api/plants");
  return (
    <>
      <div className="page-head">
        <div>
          <h1>Plants</h1>
          <p>What is in the greenhouse now.</p>
        </div>
      </div>
      {plants ? (
        <ul className="plants">
          {plants.map((plant) => (
            <PlantCard key={plant.id} plant={plant} />
          ))}
        </ul>
      ) : (
        <Waiting {...request} />
      )}
    </>
  );
}
