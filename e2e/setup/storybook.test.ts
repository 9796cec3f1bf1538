import { expect, it } from "vitest";
import { contentsOf, manifest, project, VITE_CONFIG } from "./project.ts";

const MAIN = `import type { StorybookConfig } from '@storybook/react-vite';

const config: StorybookConfig = {
  stories: ['../src/**/*.stories.tsx'],
  addons: ['@storybook/addon-docs'],
};
export default config;
`;
const WITH_ADDON = MAIN.replace("addons: [", "addons: ['maple-loop/storybook', ");

it("adds the addon beside the app's own plugin, once, and doctor sees whether it is there", async () => {
  const { dir, maple, read } = project({ ".storybook/main.ts": MAIN });
  expect((await maple(["doctor"])).stdout).toContain("lacks the addon maple-loop/storybook");
  await maple(["init", "--yes"]);
  expect(read(".storybook/main.ts")).toBe(WITH_ADDON);
  expect(read("vite.config.js")).toContain("maple()");
  const after = contentsOf(dir);
  await maple(["init", "--yes"]);
  expect(contentsOf(dir)).toEqual(after);
  expect((await maple(["doctor"])).stdout).toContain("The Storybook config names the addon.");
});

it("gives a library the addon, and no config for the bundler that only its Storybook uses", async () => {
  const files = {
    "ui/package.json": manifest("vite", "storybook", "maple-loop"),
    "ui/.storybook/main.js": 'export default defineMain({ framework: "@storybook/react-vite" });\n',
  };
  const { dir, maple, read } = project(files, { installedIn: "ui" });
  const { stdout } = await maple(["init", "--yes"], { cwd: "ui" });
  expect(stdout).not.toMatch(/by hand|No config was found/i);
  expect(read("ui/.storybook/main.js")).toContain('addons: ["maple-loop/storybook"]');
  expect(Object.keys(contentsOf(dir)).filter((path) => path.includes("vite.config"))).toEqual([]);
});

it("sets up both a workspace's Storybook and its only app", async () => {
  const files = {
    "package.json": '{ "workspaces": ["apps/*"] }',
    ".storybook/main.ts": MAIN,
    "apps/shop/package.json": manifest("vite", "maple-loop"),
    "apps/shop/vite.config.js": VITE_CONFIG,
  };
  const { maple, read } = project(files, { installedIn: "apps/shop" });
  await maple(["init", "--yes"]);
  expect(read(".storybook/main.ts")).toBe(WITH_ADDON);
  expect(read("apps/shop/vite.config.js")).toContain("maple()");
});
