import { join } from "node:path";
import { build } from "vite";

/** Bundles a file of site/src into one classic script, with each constant replaced by its value. */
export async function classicScript(
  entry: string,
  constants: Record<string, unknown>,
): Promise<string> {
  const define = Object.fromEntries(
    Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]),
  );
  const built = await build({
    configFile: false,
    logLevel: "warn",
    publicDir: false,
    define,
    build: {
      write: false,
      modulePreload: false,
      lib: { entry: join(import.meta.dirname, "../src", entry), formats: ["iife"], name: "unused" },
    },
  });
  const [result] = [built].flat();
  if (!result || !("output" in result)) throw new Error(`${entry} gave no script`);
  return result.output[0].code;
}
