- __RowId: Armor_Oilskin
  IsRespawn: false
- __RowId: HarbourCat
  IsRespawn: true
- __RowId: Lighthouse
  CreatePriority: High
  IsRespawn: false
- __RowId: Teacup
  IsRespawn: true
- __RowId: Teapot
  IsRespawn: true
- __RowId: Weapon_Poker
  IsRespawn: true
  MaxLife: 20
