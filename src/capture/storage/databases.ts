import type { StoredDatabase } from "../../review/browser-state.ts";

/** A login is small. A larger database is the app's copy of its data, which it fetches again. */
const MAX_RECORDS = 200;
const MAX_DATABASE_CHARS = 200_000;
/** Opening waits for as long as another tab holds up an upgrade. */
const TIMEOUT_MS = 1_000;

const resultOf = <T>(request: IDBRequest<T>) =>
  new Promise<T>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = reject;
  });

function keyPathOf({ keyPath }: IDBObjectStore | IDBIndex) {
  return Array.isArray(keyPath) ? { keyPathArray: keyPath } : { keyPath: keyPath ?? undefined };
}

/** Whether JSON gives it back as it is, which it does not for a date, a file or a key. */
function isPlain(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return true;
  const isData = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
  return isData && Object.values(value).every(isPlain);
}

async function readStore(store: IDBObjectStore) {
  const indexes = [...store.indexNames].map((name) => {
    const index = store.index(name);
    return { name, multiEntry: index.multiEntry, unique: index.unique, ...keyPathOf(index) };
  });
  const [keys, values] = await Promise.all([
    resultOf(store.getAllKeys(null, MAX_RECORDS + 1)),
    resultOf(store.getAll(null, MAX_RECORDS + 1)),
  ]);
  const records = values.map((value, at) => (store.keyPath === null ? { key: keys[at], value } : { value }));
  return { name: store.name, autoIncrement: store.autoIncrement, ...keyPathOf(store), indexes, records };
}

/** Whole or not at all, since an app would take a part for the whole. */
async function readDatabase(name: string): Promise<StoredDatabase[]> {
  const database = await resultOf(indexedDB.open(name));
  try {
    const transaction = database.transaction([...database.objectStoreNames]);
    const stores = await Promise.all(
      [...database.objectStoreNames].map((each) => readStore(transaction.objectStore(each))),
    );
    const isWhole = stores.every(({ records }) => records.length <= MAX_RECORDS && isPlain(records));
    const fits = isWhole && JSON.stringify(stores).length <= MAX_DATABASE_CHARS;
    return fits ? [{ name, version: database.version, stores }] : [];
  } finally {
    database.close();
  }
}

/** The app's small IndexedDB databases, in one of which Firebase and others keep their login. */
export async function readDatabases(): Promise<StoredDatabase[]> {
  const names = (await indexedDB.databases()).flatMap(({ name }) => (name && name !== "maple" ? name : []));
  const late = new Promise<StoredDatabase[]>((resolve) => setTimeout(resolve, TIMEOUT_MS, []));
  const read = await Promise.all(names.map((name) => Promise.race([readDatabase(name).catch(() => []), late])));
  return read.flat();
}
