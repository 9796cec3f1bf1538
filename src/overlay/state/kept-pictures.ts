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

/** A private window of Safari refuses to store a `Blob`, but takes its bytes. */
interface PictureBytes {
  bytes: ArrayBuffer;
  type: string;
}

export async function keepPicture(id: string, blob: Blob): Promise<IDBValidKey | undefined> {
  const put = (value: Blob | PictureBytes) => inStore((store) => store.put(value, id));
  return (await put(blob)) ?? put({ bytes: await blob.arrayBuffer(), type: blob.type });
}

export async function keptPicture(id: string): Promise<Blob | undefined> {
  const kept = await inStore<Blob | PictureBytes | undefined>((store) => store.get(id));
  return !kept || kept instanceof Blob ? kept : new Blob([kept.bytes], { type: kept.type });
}

export const dropPicture = (id: string) => inStore((store) => store.delete(id));
