// Where a browser or a sandbox blocks storage, even reading the `localStorage` property throws.

export function load<T>(key: string): T | undefined {
  try {
    return JSON.parse(localStorage[`maple:${key}`]);
  } catch {
    return undefined;
  }
}

/** Stores a value for later pages, and gives it back for this one, which works without storage. */
export function keep<T>(key: string, value: T): T {
  try {
    localStorage[`maple:${key}`] = JSON.stringify(value);
  } catch {
    // The next page has to do without it.
  }
  return value;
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
