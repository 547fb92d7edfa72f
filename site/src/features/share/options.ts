export type Theme = "auto" | "light" | "dark";

/** Pixels, or "auto" for as tall as the text. */
export type Height = number | "auto";

const LEAST_HEIGHT = 120;

export function toTheme(word: string | null): Theme {
  return word === "light" || word === "dark" ? word : "auto";
}

export function toHeight(word: string | null): Height | undefined {
  if (word === "auto") return word;
  const pixels = /^(\d{1,5})(?:px)?$/.exec(word ?? "")?.[1];
  return pixels ? Math.max(LEAST_HEIGHT, Number(pixels)) : undefined;
}
