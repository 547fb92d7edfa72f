// Only through a handle does the browser let a page write to a file, or come back to a folder.

declare global {
  interface FileSystemHandle {
    queryPermission?(options: { mode: Access }): Promise<PermissionState>;
    requestPermission?(options: { mode: Access }): Promise<PermissionState>;
  }
}

type Access = "read" | "readwrite";
type Handle = Promise<FileSystemHandle | null>;

/** By what was dropped or launched, and by the bytes that were read from that. */
const handles = new WeakMap<object, Handle>();

export function noteHandle(given: object, handle: Handle): void {
  handles.set(given, handle);
}

export function passHandle(file: File, bytes: Uint8Array): void {
  const handle = handles.get(file);
  if (handle) handles.set(bytes, handle);
}

export async function fileHandleOf(bytes: Uint8Array): Promise<FileSystemFileHandle | undefined> {
  const handle = await handles.get(bytes);
  return handle?.kind === "file" ? (handle as FileSystemFileHandle) : undefined;
}

export async function folderHandleOf(
  picked: object,
): Promise<FileSystemDirectoryHandle | undefined> {
  const handle = "kind" in picked ? (picked as FileSystemHandle) : await handles.get(picked);
  return handle?.kind === "directory" ? (handle as FileSystemDirectoryHandle) : undefined;
}

export async function hasLeave(handle: FileSystemHandle, mode: Access): Promise<boolean> {
  return (await handle.queryPermission?.({ mode })) === "granted";
}

/** The browser asks only just after a click. */
export async function obtainLeave(handle: FileSystemHandle, mode: Access): Promise<boolean> {
  return (await handle.requestPermission?.({ mode }).catch(() => "denied")) === "granted";
}

/** The browser swaps a file in only once it is whole. */
export async function writeTo(handle: FileSystemFileHandle, content: Blob): Promise<void> {
  const stream = await handle.createWritable();
  await stream.write(content);
  await stream.close();
}
