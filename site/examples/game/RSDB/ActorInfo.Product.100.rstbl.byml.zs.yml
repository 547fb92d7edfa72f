- __RowId: Armor_Oilskin
  ActorName: Armor_Oilskin
  Category: Armor
  FmdbName: Armor_Oilskin
  InstanceHeapSize: 16000
  ModelProjectName: Wardrobe
- __RowId: HarbourCat
  ActorName: HarbourCat
  Category: Enemy
  ELinkUserName: HarbourCat
  FmdbName: HarbourCat
  InstanceHeapSize: 90000
  ModelProjectName: Cats
  SLinkUserName: HarbourCat
- __RowId: Lighthouse
  ActorName: Lighthouse
  Category: MapObject
  ELinkUserName: Lighthouse
  FmdbName: Lighthouse
  InstanceHeapSize: 48000
  ModelProjectName: Harbour
  SLinkUserName: Lighthouse
- __RowId: Teacup
  ActorName: Teacup
  Category: Item
  FmdbName: Teacup
  InstanceHeapSize: 8000
  ModelProjectName: Crockery
- __RowId: Teapot
  ActorName: Teapot
  Category: Item
  ELinkUserName: Teapot
  InstanceHeapSize: 24000
  SLinkUserName: Teapot
- __RowId: Weapon_Poker
  ActorName: Weapon_Poker
  Category: Weapon
  ELinkUserName: Bonfire
  FmdbName: Weapon_Poker
  InstanceHeapSize: 32000
  ModelProjectName: Fireside
