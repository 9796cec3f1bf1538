export interface NewOrder {
  customer: string;
  plant: string;
  quantity: number;
  note: string;
}

export interface Order extends NewOrder {
  id: number;
  total: number;
  status: "pending" | "shipped" | "delivered";
  placedAt: string;
}

export interface OrderPage {
  data: Order[];
  meta: { total: number; page: number; pageSize: number; pageCount: number };
}

export interface Plant {
  id: number;
  name: string;
  care: string;
  price: number;
  stock: number;
}

export interface Summary {
  revenue: number;
  orders: number;
  pending: number;
  weeks: { week: number; sales: number }[];
}

export const money = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD", maximumFractionDigits: 0 })
  .format;

export const day = (time: string) => new Date(time).toLocaleDateString("en-US", { month: "short", day: "numeric" });
