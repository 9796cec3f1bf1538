import { Menu } from "./components/menu.tsx";
import { Orders } from "./pages/orders.tsx";
import { Overview } from "./pages/overview.tsx";
import { Plants } from "./pages/plants.tsx";
import { Settings } from "./pages/settings.tsx";
import { followLink, usePath } from "./router.ts";

const PAGES = [
  { path: "/", title: "Overview", Page: Overview },
  { path: "/orders", title: "Orders", Page: Orders },
  { path: "/plants", title: "Plants", Page: Plants },
  { path: "/settings", title: "Settings", Page: Settings },
];

const THEMES = [
  { label: "Light", scheme: "light" },
  { label: "Dark", scheme: "dark" },
  { label: "Match the system", scheme: "" },
].map(({ label, scheme }) => ({
  label,
  onSelect: () => document.documentElement.style.setProperty("color-scheme", scheme),
}));

export function App() {
  const path = usePath();
  const current = PAGES.find((page) => page.path === path);
  return (
    <>
      <header className="top-bar">
        <a className="brand" href="/" onClick={followLink}>
          <svg viewBox="0 0 24 24" width="26" height="26" aria-hidden="true">
            <path d="M4 20C3 10 9 3 21 3c0 11-5 17-14 16 2-4 5-8 9-11-5 2-9 6-12 12z" fill="currentColor" />
          </svg>
          Fernhouse
        </a>
        <nav aria-label="Main">
          {PAGES.map((page) => (
            <a key={page.path} href={page.path} aria-current={page === current && "page"} onClick={followLink}>
              {page.title}
            </a>
          ))}
        </nav>
        <Menu label="Theme" items={THEMES} />
      </header>
      <main>{current ? <current.Page /> : <h1>There is no such page</h1>}</main>
    </>
  );
}
