/** Windows users type backslashes, and a zip holds slashes. */
export function toZipPath(typed: string): string {
  return typed.trim().replaceAll("\\", "/");
}

/** Says why a path cannot go into a zip beside `others`. None may lead out of it when unpacked. */
export function faultOfZipPath(path: string, others: string[]): string | undefined {
  const steps = path.split("/");
  if (path === "") return "Give a path.";
  if (/^(\/|[a-z]:)/i.test(path)) return "Start at romfs/ or content/, without a drive or a slash.";
  if (steps.includes("..")) return "A path cannot lead out of the mod with “..”.";
  if (/[<>:"|?*\p{Cc}]/u.test(path)) return 'Windows does not allow < > : " | ? * in a name.';
  if (steps.some((step) => /(^|[. ])$/.test(step))) {
    return "A name cannot be empty, or end in a dot or a space.";
  }
  if (steps.length === 1) return "Put the file in its folder, under romfs/ or content/.";
  const clashes = others.some((other) => holds(other, path) || holds(path, other));
  return clashes ? "Another file has this path." : undefined;
}

function holds(outer: string, inner: string): boolean {
  return `${inner.toLowerCase()}/`.startsWith(`${outer.toLowerCase()}/`);
}
