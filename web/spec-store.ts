// The user's specs in IndexedDB. docs/specs.md describes the records; later releases must go on reading them.

const DATABASE = "kindex-specs";
const STORE = "specs";
const FORMAT = 1;

interface StoredSpec {
  format: number;
  name: string;
  catalogTitle?: string | undefined;
  files: { path: string; bytes: Uint8Array }[];
}

function settled<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => {
      resolve(request.result);
    };
    request.onerror = () => {
      reject(request.error ?? new Error("the request failed"));
    };
  });
}

async function inStore<T>(mode: IDBTransactionMode, act: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  // Without a version, a database that a later release has upgraded still opens.
  const opening = indexedDB.open(DATABASE);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "name" });
  const database = await settled(opening);
  try {
    const transaction = database.transaction(STORE, mode);
    const request = act(transaction.objectStore(STORE));
    // A full disk shows only when the transaction ends.
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => {
        reject(transaction.error ?? new Error("the change was abandoned"));
      };
    });
    return request.result;
  } finally {
    database.close();
  }
}

export function storedNames(): Promise<IDBValidKey[]> {
  return inStore("readonly", (store) => store.getAllKeys());
}

export async function storedSpec(name: string): Promise<StoredSpec> {
  const spec = await inStore("readonly", (store) => store.get(name) as IDBRequest<StoredSpec | undefined>);
  if (!spec) throw new Error("it has been removed");
  if (spec.format !== FORMAT) throw new Error("a newer version of Kindex stored it");
  return spec;
}

export function specFile(path: string, bytes: Uint8Array): StoredSpec["files"][number] {
  return { path, bytes };
}

export async function storeSpec(
  name: string,
  catalogTitle: string | undefined,
  files: StoredSpec["files"],
): Promise<void> {
  await inStore("readwrite", (store) => store.put({ format: FORMAT, name, catalogTitle, files } satisfies StoredSpec));
}

export async function forgetSpec(name: string): Promise<void> {
  await inStore("readwrite", (store) => store.delete(name));
}
