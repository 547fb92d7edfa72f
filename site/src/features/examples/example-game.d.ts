declare module "virtual:example-game" {
  /** The address of its zip. */
  const url: string;
  export default url;
}
