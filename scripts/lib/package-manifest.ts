// Prints the package.json of the npm package. The project's own lists the tools that build it.
import project from "../../package.json" with { type: "json" };

const manifest = {
  name: "linkwright",
  version: project.version,
  description: project.description,
  license: project.license,
  type: "module",
  exports: { ".": { types: "./dist/index.d.ts", default: "./dist/index.js" } },
  engines: { node: ">=20" },
};

console.log(JSON.stringify(manifest, null, 2));
