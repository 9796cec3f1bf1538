/** Pictures are too large for localStorage, so those of unsent drafts are kept in IndexedDB. */
function inStore<T>(use: (store: IDBObjectStore) => IDBRequest<T>): Promise<T | undefined> {
  return new Promise<T>((resolve, reject) => {
    const opening = indexedDB.open("maple");
    opening.onupgradeneeded = () => opening.result.createObjectStore("pictures");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("pictures", "readwrite");
      const request = use(transaction.objectStore("pictures"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
    // Where it is blocked, a restored draft says that its picture was lost.
  }).catch(() => undefined);
}

export const keepPicture = (id: string, blob: Blob) => inStore((store) => store.put(blob, id));
export const keptPicture = (id: string) => inStore<Blob>((store) => store.get(id));
export const dropPicture = (id: string) => inStore((store) => store.delete(id));
