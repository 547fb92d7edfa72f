- __RowId: Armor_Oilskin
  EquipmentPerformance: 3
  PouchCategory: Armor
  SellingPrice: 40
- __RowId: Teacup
  PouchCategory: Material
  SellingPrice: 2
- __RowId: Teapot
  PouchCategory: Material
  SellingPrice: 12
- __RowId: Weapon_Poker
  EquipmentPerformance: 8
  PouchCategory: Weapon
  WeaponType: SmallSword
