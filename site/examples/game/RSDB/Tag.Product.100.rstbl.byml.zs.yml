ActorTags:
  Armor_Oilskin: [Waterproof]
  HarbourCat: [Animal]
  Teacup: [Fragile]
  Teapot: [Fragile, Hot]
  Weapon_Poker: [Hot, Metal]
TagList: [Animal, Fragile, Hot, Metal, Waterproof]
RankTable: !!binary AAAA
