declare module "virtual:conventions" {
  const conventions: import("../../../wasm/src/folder-types.ts").Conventions;
  export default conventions;
}
