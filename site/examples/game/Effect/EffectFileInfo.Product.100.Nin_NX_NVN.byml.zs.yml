BinaryDict:
  Bonfire: Bonfire
  Fireflies: Fireflies
  HarbourCat: HarbourCat
  Lighthouse: Lighthouse
  Teapot: Teapot
EsetbList: [Bonfire, Fireflies, HarbourCat, Lighthouse, Teapot]
StaticEsetb: [static]
StaticTexture: []
