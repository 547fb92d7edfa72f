declare module "linkwright:packed-core" {
  const url: string;
  export default url;
}
