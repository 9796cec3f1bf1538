import * as z from "zod/mini";
import { oneLine } from "../review/describe.ts";
import { MapleError } from "../review/error.ts";
import { exchange } from "./exchange.ts";

const appSchema = z.object({
  id: z.number(),
  slug: z.string(),
  html_url: z.string(),
  client_id: z.string(),
  pem: z.string(),
});
export type RegisteredApp = z.infer<typeof appSchema>;

/** Exchanges the code that ends GitHub's manifest flow for the new App's details. */
export async function convertManifest(apiUrl: string, code: string): Promise<RegisteredApp> {
  const url = `${apiUrl}/app-manifests/${encodeURIComponent(code)}/conversions`;
  const { status, json, message } = await exchange({ method: "POST", url, headers: {} });
  const app = appSchema.safeParse(json);
  if (app.success) return app.data;
  throw new MapleError("app_not_converted", {
    problem: `GitHub did not hand over the App's details (${oneLine(`${status || "no answer"} ${message}`, 200)}).`,
    fix: "The App may exist all the same: its client id and keys are under Settings, Developer settings, GitHub Apps.",
  });
}
