// Where a browser or a sandbox blocks storage, even reading the `localStorage` property throws.

export function load<T>(key: string): T | undefined {
  try {
    return JSON.parse(localStorage[`maple:${key}`]);
  } catch {
    return undefined;
  }
}

/** Removes the key if there is no value. Gives false where storage is blocked or full. */
export function save(key: string, value?: unknown): boolean {
  try {
    if (value) localStorage.setItem(`maple:${key}`, JSON.stringify(value));
    else localStorage.removeItem(`maple:${key}`);
    return true;
  } catch {
    return false;
  }
}
