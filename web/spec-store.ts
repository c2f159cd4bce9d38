// The user's specs in IndexedDB. docs/specs.md describes the records; later releases must go on reading them.

const DATABASE = "kindex-specs";
const STORE = "specs";
const FORMAT = 3;
/** The browser copies a record in one task, so a file is cut into records. WebKit's private windows refuse a Blob. */
const PIECE_BYTES = 1 << 20;

type Bytes = Uint8Array<ArrayBuffer>;

interface SpecFile {
  path: string;
  bytes: Bytes;
}

/** See src/library/identity.rs. */
interface Identity {
  name: string;
  revision?: string | undefined;
  laterNames?: string[] | undefined;
  title?: string | undefined;
}

interface StoredSpec extends Identity {
  format: number;
  catalogTitle?: string | undefined;
  /** Formats 1 and 2 hold the bytes here. */
  files: ({ path: string; size: number } | { path: string; bytes: Bytes | Blob })[];
}

interface Piece {
  name: [spec: string, file: number, offset: number];
  bytes: Bytes;
}

let otherTabs: BroadcastChannel | undefined;

/** Calls back when another tab may have changed the store. */
export function watchStore(changed: () => void): void {
  otherTabs = new BroadcastChannel(DATABASE);
  otherTabs.onmessage = changed;
  // A tab that was frozen has missed its messages.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) changed();
  });
}

/** The identity of every spec, as JSON. */
export function listSpecs(): Promise<string> {
  return inStore("readonly", listing);
}

/** Undefined when it has been removed or replaced since it was listed. */
export async function readSpec(name: string, revision: string | undefined) {
  const spec = await inStore("readonly", async (store) => {
    const spec = await record(store, name);
    if (spec && spec.format > FORMAT) throw new Error("a newer version of Kindex stored it");
    if (!spec || spec.revision !== revision) return undefined;
    const files = [];
    for (const [index, file] of spec.files.entries()) {
      files.push("bytes" in file ? file : specFile(file.path, await joinPieces(store, name, index, file.size)));
    }
    return { catalogTitle: spec.catalogTitle, files };
  });
  const files = spec?.files.map(async ({ path, bytes }) =>
    specFile(path, bytes instanceof Blob ? new Uint8Array(await bytes.arrayBuffer()) : bytes),
  );
  return files && { ...spec, files: await Promise.all(files) };
}

export function specFile(path: string, bytes: Bytes): SpecFile {
  return { path, bytes };
}

export function writeSpec(listed: string, identityJson: string, catalogTitle: string | undefined, given: SpecFile[]) {
  const identity = JSON.parse(identityJson) as Identity;
  return changeIfUnchanged(listed, async (store) => {
    store.delete(piecesOf(identity.name));
    for (const [index, { bytes }] of given.entries()) {
      for (let offset = 0; offset < bytes.length; offset += PIECE_BYTES) {
        const piece: Piece = { name: [identity.name, index, offset], bytes: bytes.slice(offset, offset + PIECE_BYTES) };
        await settled(store.put(piece));
      }
    }
    const files = given.map(({ path, bytes }) => ({ path, size: bytes.length }));
    store.put({ format: FORMAT, ...identity, catalogTitle, files } satisfies StoredSpec);
  });
}

export function renameSpec(listed: string, identityJson: string) {
  const identity = JSON.parse(identityJson) as Identity;
  return changeIfUnchanged(listed, async (store) => {
    store.put({ ...(await record(store, identity.name)), ...identity });
  });
}

export async function forgetSpec(name: string): Promise<void> {
  await inStore("readwrite", (store) => {
    store.delete(piecesOf(name));
    return settled(store.delete(name));
  });
  otherTabs?.postMessage(null);
}

/** Gives false, and changes nothing, when another tab has changed the store since it was `listed`. */
async function changeIfUnchanged(listed: string, change: (store: IDBObjectStore) => Promise<void>): Promise<boolean> {
  const done = await inStore("readwrite", async (store) => {
    if ((await listing(store)) !== listed) return false;
    await change(store);
    return true;
  });
  if (done) otherTabs?.postMessage(null);
  return done;
}

async function listing(store: IDBObjectStore): Promise<string> {
  // Keys that are strings sort before those that are arrays.
  const specs = await settled(store.getAll(IDBKeyRange.bound("", [], false, true)) as IDBRequest<StoredSpec[]>);
  const identity = ({ format, name, revision, laterNames, title }: StoredSpec): Identity =>
    format > FORMAT ? { name } : { name, revision, laterNames, title };
  return JSON.stringify(specs.map(identity));
}

const record = (store: IDBObjectStore, name: string) => settled(store.get(name) as IDBRequest<StoredSpec | undefined>);
const piecesOf = (name: string) => IDBKeyRange.bound([name], [name, Infinity]);

async function joinPieces(store: IDBObjectStore, name: string, file: number, size: number): Promise<Bytes> {
  const bytes = new Uint8Array(size);
  for (let offset = 0; offset < size; ) {
    const piece = await settled(store.get([name, file, offset]) as IDBRequest<Piece | undefined>);
    if (!piece?.bytes.length) throw new Error("the browser has lost a part of it");
    bytes.set(piece.bytes, offset);
    offset += piece.bytes.length;
  }
  return bytes;
}

/** Runs `act` as one transaction, so a failure leaves the store as it was. It may wait only for its own requests. */
async function inStore<T>(mode: IDBTransactionMode, act: (store: IDBObjectStore) => Promise<T>): Promise<T> {
  // Without a version, a database that a later release has upgraded still opens.
  const opening = indexedDB.open(DATABASE);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "name" });
  const database = await settled(opening);
  const transaction = database.transaction(STORE, mode);
  // It closes when the transaction has ended.
  database.close();
  const ended = new Promise((resolve) => (transaction.oncomplete = transaction.onabort = resolve));
  const result = await act(transaction.objectStore(STORE)).catch((error: unknown) => {
    if (!transaction.error) transaction.abort();
    throw transaction.error ?? error;
  });
  // A full disk may show only when the transaction ends.
  await ended;
  if (transaction.error) throw transaction.error;
  return result;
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
