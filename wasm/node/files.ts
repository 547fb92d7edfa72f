// Mends what Emscripten's access to Node's files leaves out.
import { fs } from "./fs.ts";

type Operation = (...values: unknown[]) => unknown;

export interface FileSystem extends Record<string, unknown> {
  ErrnoError: new (errno: number) => object;
}

// Emscripten's numbers.
const EAGAIN = 6;
const EINVAL = 28;

const TAKING_PATHS = [
  "chmod",
  "lookupPath",
  "mkdir",
  "open",
  "readdir",
  "readlink",
  "rename",
  "rmdir",
  "stat",
  "truncate",
  "unlink",
];

/** The C++ library knows only POSIX paths. It sees `C:\a` as `/C:/a`, and `\\host` as `/UNC:/host`. */
export function toPosix(path: string): string {
  return path
    .replaceAll("\\", "/")
    .replace(/^\/\/(?=[^/])/, "/UNC:/")
    .replace(/^(?=[a-z]:)/i, "/");
}

export function toWindows(path: string): string {
  // The levels above a share are no folders, but are looked at on the way to it.
  if (/^\/UNC:(\/[^/]*)?\/?$/.test(path)) return "/";
  return path.replace(/^\/UNC:\//, "//").replace(/^\/([a-z]:)(\/|$)/i, "$1/");
}

/** Whether a file that exists has `below` in its own letter case. Windows and macOS find it in any. */
export function isSpeltAs(folder: string, below: string): boolean {
  if (process.platform === "linux") return true;
  try {
    const own = toPosix(fs.realpathSync.native(`${folder || "."}/${below}`)).slice(-below.length);
    // A link may lead to any name.
    return own === below || own.toLowerCase() !== below.toLowerCase();
  } catch {
    // It is in a zip, or on a drive that cannot say.
    return true;
  }
}

export function adaptFiles(files: FileSystem, onWindows: boolean): void {
  const wrap = (name: string, wrapper: (inner: Operation, values: unknown[]) => unknown): void => {
    const inner = files[name] as Operation;
    files[name] = (...values: unknown[]) => wrapper(inner, values);
  };
  for (const name of ["read", "write"]) wrap(name, untilReady);
  if (!onWindows) return;

  // Windows has several errors for "not a link", and the C library knows one.
  wrap("readlink", (inner, [path]) => {
    if (fs.lstatSync(`${path}`, { throwIfNoEntry: false })?.isSymbolicLink() === false) {
      throw new files.ErrnoError(EINVAL);
    }
    return toPosix(`${inner(path)}`);
  });
  wrap("cwd", (inner) => toPosix(`${inner()}`));
  for (const name of TAKING_PATHS) {
    wrap(name, (inner, values) =>
      inner(...values.map((value) => (typeof value === "string" ? toWindows(value) : value))),
    );
  }
}

/** A pipe that another program made non-blocking refuses while it is full, or empty. */
function untilReady(operation: Operation, values: unknown[]): unknown {
  for (;;) {
    try {
      return operation(...values);
    } catch (error) {
      if ((error as { errno?: number }).errno !== EAGAIN) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}
