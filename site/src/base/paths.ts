export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** With its slash, unless there is none. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}
