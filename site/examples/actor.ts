const PACK = "./game/Pack/Actor/Teapot.pack.zs/";
const texts = import.meta.glob<string>("./game/Pack/Actor/Teapot.pack.zs/**/*.yml", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** A pack of the invented game: each member's name, and its YAML. */
export const TEAPOT_PACK: Record<string, string> = Object.fromEntries(
  Object.entries(texts).map(([path, text]) => [path.slice(PACK.length, -".yml".length), text]),
);
