// The user's specs in IndexedDB. docs/specs.md describes the records; later releases must go on reading them.

import { nextTask } from "./next-task";

const DATABASE = "kindex-specs";
const STORE = "specs";
const FORMAT = 2;
const SLICE_BYTES = 4 << 20;

type Bytes = Uint8Array<ArrayBuffer>;

interface SpecFile<Content = Bytes> {
  path: string;
  bytes: Content;
}

interface Spec<Content = Bytes> {
  format: number;
  name: string;
  catalogTitle?: string | undefined;
  files: SpecFile<Content>[];
}

/** Format 1 has arrays, which the browser copies on the page's thread. */
type StoredSpec = Spec<Blob | Bytes>;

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

export async function storedSpec(name: string): Promise<Spec> {
  const spec = await inStore("readonly", (store) => store.get(name) as IDBRequest<StoredSpec | undefined>);
  if (!spec) throw new Error("it has been removed");
  if (spec.format > FORMAT) throw new Error("a newer version of Kindex stored it");
  const files = spec.files.map(async ({ path, bytes }) => specFile(path, new Uint8Array(await new Blob([bytes]).arrayBuffer())));
  return { ...spec, files: await Promise.all(files) };
}

export function specFile(path: string, bytes: Bytes): SpecFile {
  return { path, bytes };
}

async function toBlob(bytes: Bytes): Promise<Blob> {
  const slices = [];
  for (let from = 0; from < bytes.length; from += SLICE_BYTES) {
    if (from > 0) await nextTask();
    slices.push(new Blob([bytes.subarray(from, from + SLICE_BYTES)]));
  }
  return new Blob(slices);
}

export async function storeSpec(name: string, catalogTitle: string | undefined, given: SpecFile[]): Promise<void> {
  const files: SpecFile<Blob>[] = [];
  for (const { path, bytes } of given) files.push({ path, bytes: await toBlob(bytes) });
  await inStore("readwrite", (store) => store.put({ format: FORMAT, name, catalogTitle, files } satisfies StoredSpec));
}

export async function forgetSpec(name: string): Promise<void> {
  await inStore("readwrite", (store) => store.delete(name));
}
