import { expect, it } from "vitest";
import { tempDir } from "../../e2e/support/repo.ts";
import { invite, revoke, saveProject } from "./admin.ts";
import { fileRegistry } from "./storage/file-registry.ts";

async function withShop() {
  const folder = tempDir();
  const registry = fileRegistry(folder, folder);
  await saveProject(registry, "shop", { origin: ["https://shop.example.com"], repo: "acme/shop" });
  return registry;
}

it("replaces only the settings that are given", async () => {
  expect(await saveProject(await withShop(), "shop", { origin: ["https://*.shop.example.com"] })).toEqual({
    id: "shop",
    origins: ["https://*.shop.example.com"],
    repository: "acme/shop",
  });
});

it.each([
  ["../other", {}, "cannot be a project's name"],
  ["Shop", {}, "cannot be a project's name"],
  ["blog", { repo: "https://github.com/acme/blog" }, "like acme/shop"],
  ["blog", { repo: "ACME/shop" }, "already belongs to the project shop"],
])("refuses the project %s with %j", async (name, given, message) => {
  await expect(saveProject(await withShop(), name, given)).rejects.toThrow(message);
});

it.each([
  [{ days: "0" }, "--days"],
  [{ days: "366" }, "--days"],
  [{ days: "a week" }, "--days"],
  [{ branch: "" }, "A branch's name"],
  [{ page: "shop.example.com" }, "whole address"],
  [{ page: "https://blog.example.com" }, "not among the origins"],
])("refuses an invitation with %j", async (given, message) => {
  await expect(invite(await withShop(), "shop", { days: "1", ...given })).rejects.toThrow(message);
});

it("leads an invitation to the project's only preview, and revokes it by its link", async () => {
  const registry = await withShop();
  const { page, secret } = await invite(registry, "shop", { days: "1" });
  expect(page).toBe("https://shop.example.com/");
  await revoke(registry, "invitation", `https://maple.example.com/sign-in?invitation=${secret}`);
  expect(await registry.list("invitation")).toEqual([]);
  await expect(revoke(registry, "token", "../project/shop")).rejects.toThrow("There is no token");
});
