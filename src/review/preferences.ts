/** No address, id or token passes for a name: they have an `@` inside, more digits or more length. */
const PLAIN_NAME = /^(?!(.*\d){4})[@a-z_][\w.:/-]{0,50}$/i;

/** Each is tested on `name=value`, so that the name and the value must both say what it is. */
const PREFERENCES = [
  /(theme|scheme|appearance|mode\b).*=(([a-z]{1,9}-)?(dark|light)(-[a-z]{1,9})?|system|auto)$/i,
  /dark.?(mode|theme)?=(true|false|0|1|on|off|enabled|disabled)$/i,
  /(lang|language|locale|lng|i18n_redirected)=[a-z]{2}([-_][a-z]{2,4}){0,2}$/i,
];

/**
 * What is left of a stored value without all that is not plainly a theme or a language, or undefined if nothing is.
 * The browser applies it before a comment is made, and a replay again, since anybody can write a comment.
 *
 * @example onlyPreferences("settings", '{"theme":"dark","token":"abc"}') // '{"theme":"dark"}'
 */
export function onlyPreferences(name: string, value: unknown): unknown {
  if (!PLAIN_NAME.test(name)) return undefined;
  if (typeof value === "object") {
    const kept = Object.entries(value ?? {})
      .map(([key, inner]) => [key, onlyPreferences(key === "value" ? name : key, inner)])
      .filter(([, inner]) => inner !== undefined);
    return kept.length ? Object.fromEntries(kept) : undefined;
  }
  if (!/[="]/.test(`${value}`)) return PREFERENCES.some((rule) => rule.test(`${name}=${value}`)) ? value : undefined;
  try {
    // Settings are stored as JSON, and redux-persist stores JSON inside that.
    return JSON.stringify(onlyPreferences(name, JSON.parse(value as string)));
  } catch {
    return undefined;
  }
}
