import type { Order, Plant } from "../src/shop.ts";

export const PLANTS: Plant[] = [
  { id: 1, name: "Boston fern", care: "Shade, damp soil", price: 24, stock: 86 },
  { id: 2, name: "Fiddle-leaf fig", care: "Bright, indirect light", price: 68, stock: 12 },
  { id: 3, name: "Snake plant", care: "Any light, little water", price: 29, stock: 140 },
  { id: 4, name: "Variegated Swiss cheese plant", care: "Warm and humid", price: 115, stock: 4 },
  { id: 5, name: "Olive tree", care: "Full sun", price: 92, stock: 31 },
  { id: 6, name: "Golden pothos", care: "Low light, weekly water", price: 18, stock: 203 },
];

const CUSTOMERS = [
  "Harbour Café",
  "Northside Library",
  "Juniper Hotel",
  "Mill Lane Dental",
  "Studio Ochre",
  "Corner Bakery",
  "Riverside Yoga",
  "Old Town Books",
  "Lantern Bistro",
  "Hilltop School",
  "Quay Offices",
];
const STATUSES = ["pending", "shipped", "delivered", "shipped", "delivered"] as const;
const NOTES = ["Leave at the front desk.", "Deliver before opening time.", "Use the side entrance.", ""];

export function seedOrders(): Order[] {
  return Array.from({ length: 23 }, (_, index) => {
    const plant = PLANTS[(index * 5) % PLANTS.length];
    const quantity = 2 + ((index * 7) % 9);
    return {
      id: 1042 - index,
      customer: CUSTOMERS[index % CUSTOMERS.length],
      plant: plant.name,
      quantity,
      total: quantity * plant.price,
      status: STATUSES[index % STATUSES.length],
      placedAt: new Date(Date.UTC(2026, 4, 28 - index, 12)).toISOString(),
      note: NOTES[index % NOTES.length],
    };
  });
}
