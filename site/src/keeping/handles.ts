// The browser gives leave to write to a file only through a handle, which a drop or a launch brings.

type Handle = Promise<FileSystemHandle | null>;

const handles = new WeakMap<File | Uint8Array, Handle>();

export function noteHandle(file: File, handle: Handle): void {
  handles.set(file, handle);
}

/** Lets the handle of a file follow the bytes that were read from it. */
export function passHandle(file: File, bytes: Uint8Array): void {
  const handle = handles.get(file);
  if (handle) handles.set(bytes, handle);
}

export async function handleOf(bytes: Uint8Array): Promise<FileSystemFileHandle | undefined> {
  const handle = await handles.get(bytes);
  return handle?.kind === "file" ? (handle as FileSystemFileHandle) : undefined;
}

export function noteDroppedHandles(): void {
  addEventListener(
    "drop",
    ({ dataTransfer }) => {
      const items = [...(dataTransfer?.items ?? [])].filter((item) => item.kind === "file");
      for (const [index, item] of items.entries()) {
        const file = dataTransfer?.files[index];
        const handle: Handle | undefined = Reflect.get(item, "getAsFileSystemHandle")?.call(item);
        if (file && handle)
          noteHandle(
            file,
            handle.catch(() => null),
          );
      }
    },
    { capture: true },
  );
}
