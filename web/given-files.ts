// The files that the user picks or drops. One from a folder has the folder in its path.

interface GivenFile {
  path: string;
  file: File;
  /** Which of the things that were dropped together it came from. Two folders may have one name. */
  item: number;
}

const isIgnored = (name: string) => name.startsWith(".") || name === "node_modules";

export function pickedFiles(input: HTMLInputElement): GivenFile[] {
  const given = [...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file, item: 0 }));
  // Picking the same file again must count as a change.
  input.value = "";
  return given.filter(({ path }) => !path.split("/").slice(1).some(isIgnored));
}

/** Call it while the event is being handled: the transfer is emptied afterwards. */
export async function droppedFiles(transfer: DataTransfer): Promise<GivenFile[]> {
  const found = [...transfer.items].map(async (dropped, item) => {
    const entry = dropped.webkitGetAsEntry();
    const file = dropped.getAsFile();
    return entry?.isDirectory ? filesIn(entry, item) : file ? [{ path: file.name, file, item }] : [];
  });
  return (await Promise.all(found)).flat();
}

async function filesIn(entry: FileSystemEntry, item: number): Promise<GivenFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => {
      (entry as FileSystemFileEntry).file(resolve, reject);
    });
    return [{ path: entry.fullPath.slice(1), file, item }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const children: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => {
      reader.readEntries(resolve, reject);
    });
    if (batch.length === 0) break;
    children.push(...batch.filter((child) => !isIgnored(child.name)));
  }
  return (await Promise.all(children.map((child) => filesIn(child, item)))).flat();
}
