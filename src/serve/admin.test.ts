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

it("keeps the other origins and settings when origins are added, even at the same time", async () => {
  const registry = await withShop();
  const added = ["https://*.shop.example.com", "http://localhost:*", "https://shop.example.com"];
  await Promise.all(added.map((origin) => saveProject(registry, "shop", { origin: [origin] })));
  expect(await registry.get("project", "shop")).toEqual({
    id: "shop",
    origins: ["https://shop.example.com", "https://*.shop.example.com", "http://localhost:*"],
    repository: "acme/shop",
  });
});

it("takes away an origin, the repository and the quota", async () => {
  const registry = await withShop();
  expect(await saveProject(registry, "shop", { quotaMb: "300" })).toMatchObject({ quotaMb: 300 });
  await saveProject(registry, "shop", { removeOrigin: ["https://SHOP.example.com/"], repo: "", quotaMb: "" });
  expect(await registry.get("project", "shop")).toEqual({ id: "shop", origins: [] });
});

it.each([
  ["../other", {}, "cannot be a project's name"],
  ["Shop", {}, "cannot be a project's name"],
  ["blog", { repo: "https://github.com/acme/blog" }, "like acme/shop"],
  ["shop", { removeOrigin: ["https://blog.example.com"] }, "It has https://shop.example.com"],
  ["shop", { quotaMb: "5 GB" }, "whole number of megabytes"],
  ["blog", { repo: "ACME/shop" }, "already belongs to the project shop"],
])("refuses the project %s with %j", async (name, given, message) => {
  await expect(saveProject(await withShop(), name, given)).rejects.toThrow(message);
});

it.each([
  [{ days: "0" }, "cannot last"],
  [{ days: "366" }, "cannot last"],
  [{ days: "a week" }, "cannot last"],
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
