import { createRoot } from "react-dom/client";
import { App } from "./app.tsx";
import "./theme.css";
import "./components.css";
import "./pages.css";

const root = document.getElementById("root");
if (root) createRoot(root).render(<App />);
