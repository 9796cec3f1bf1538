import { expect, it } from "vitest";
import { onlyPreferences } from "../review/preferences.ts";
import { validPreferences, withPreferences } from "./preferences.ts";
import { EMPTY_STATE } from "./state.ts";

it.each([
  ["theme", "dark"],
  ["vite-ui-theme", "system"],
  ["vueuse-color-scheme", "auto"],
  ["mui-mode", "light"],
  ["@shop/darkMode", "true"],
  ["color-theme", '"dark"'],
  ["i18nextLng", "zh-Hant-TW"],
  ["NEXT_LOCALE", "fr"],
  ["i18n_redirected", "pt_BR"],
  ["settings", '{"isDark":false,"locale":{"value":"de"}}'],
  ["persist:root", '{"ui":"{\\"theme\\":\\"dark\\"}"}'],
])("records %s as it is, and takes it from a comment", (name, value) => {
  expect(onlyPreferences(name, value)).toBe(value);
  expect(validPreferences([{ place: "localStorage", name, value }])).toHaveLength(1);
});

it.each([
  ["theme", "s3cret"],
  ["nickname", "dark"],
  ["model", "auto"],
  ["language", "javascript"],
  ["token", "theme=dark"],
  ["ada@example.test:theme", "dark"],
  ["user-48213-theme", "dark"],
  ["posts", '[{"lang":"fr"}]'],
  ["settings", '{"ada@example.test":{"theme":"dark"}}'],
])("does not record %s=%s", (name, value) => {
  expect(onlyPreferences(name, value)).toBeUndefined();
});

it.each([
  ["cookie", "sid", "abc"],
  ["cookie", "session", '{"lang":"fr"}'],
  ["cookie", "cart", '{"lang":"fr"}'],
  ["cookie", "admin_mode", "auto"],
  ["localStorage", "settings", '{"theme":"dark","role":"admin"}'],
  ["localStorage", "settings", '{"__proto__":{"theme":"dark"}}'],
  ["indexedDB", "theme", "dark"],
])("takes no %s %s=%s from a comment", (place, name, value) => {
  expect(validPreferences([{ place, name, value }])).toEqual([]);
});

it("merges preferences over a login's own, and replaces nothing else of it", () => {
  const token = "plainly-fake-and-rather-long";
  const login = {
    ...EMPTY_STATE,
    cookie: [{ name: "settings", value: encodeURIComponent('{"lang":"en","rows":5}'), path: "/app" }],
    localStorage: [
      { name: "app", value: JSON.stringify({ state: { theme: "light", token } }) },
      { name: "key", value: token },
    ],
  };
  const preferences = validPreferences([
    { place: "cookie", name: "settings", value: '{"lang":"fr"}' },
    { place: "localStorage", name: "app", value: '{"state":{"theme":"dark"}}' },
    { place: "localStorage", name: "key", value: '{"theme":"dark"}' },
  ]);
  expect(withPreferences(login, preferences)).toMatchObject({
    cookie: [{ value: encodeURIComponent('{"lang":"fr","rows":5}'), path: "/app" }],
    localStorage: [{ value: JSON.stringify({ state: { theme: "dark", token } }) }, { value: token }],
  });
});
