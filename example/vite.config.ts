import react from "@vitejs/plugin-react";
import { maple } from "maple-loop/vite";
import { defineConfig } from "vite";
import { shopApi } from "./server/api.ts";

export default defineConfig({
  plugins: [maple(), react(), shopApi()],
  cacheDir: "node_modules/.vite",
});
