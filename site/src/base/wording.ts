export function number(value: number): string {
  return value.toLocaleString("en");
}

export function count(amount: number, noun: string): string {
  return `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

export function fileSize(bytes: number): string {
  if (bytes < 1000) return count(bytes, "byte");
  return bytes < 1e6 ? `${Math.round(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** A file's name without its extensions: `slink2.Product.110.bslnk.zs` gives `slink2.Product.110`. */
export function stem(name: string): string {
  return name.replace(/(?<=.)\.[^.]+(\.zs)?$/, "");
}

/** The core words its messages to follow "error: ". */
export function sentence(message: string): string {
  const capitalised = message.replace(/^[a-z]+(?=[ ,:])/, (word) => {
    return word.charAt(0).toUpperCase() + word.slice(1);
  });
  return /[.?!]$/.test(message) ? capitalised : `${capitalised}.`;
}
