- __RowId: Teapot
  AttachmentAdditionalDamage: 2
  AttachmentMulValueArrow: 1.0
- __RowId: Weapon_Poker
  AttachmentAdditionalDamage: 7
  AttachmentMulValueArrow: 1.5
