# The file has only the MurmurHash3 of each flag's name.
Data:
  Bool:
    - { Hash: !u 0x02273d47, DefaultValue: false, ResetTypeValue: 16, SaveFileIndex: 0 } # LighthouseIsLit
    - { Hash: !u 0x29e81af9, DefaultValue: false, ResetTypeValue: 16, SaveFileIndex: 0 } # IsGetAnyway.Teapot
    - { Hash: !u 0x316e10fe, DefaultValue: false, ResetTypeValue: 16, SaveFileIndex: 0 } # IsGetAnyway.Weapon_Poker
    - { Hash: !u 0x3f779d10, DefaultValue: false, ResetTypeValue: 16, SaveFileIndex: 0 } # IsGet.Teacup
    - { Hash: !u 0xa1cfa262, DefaultValue: false, ResetTypeValue: 16, SaveFileIndex: 0 } # PictureBookData.HarbourCat.IsNew
    - { Hash: !u 0xa459a3b2, DefaultValue: false, ResetTypeValue: 16, SaveFileIndex: 0 } # IsGet.Armor_Oilskin
    - { Hash: !u 0xc0506db0, DefaultValue: false, ResetTypeValue: 16, SaveFileIndex: 0 } # IsGetAnyway.Armor_Oilskin
    - { Hash: !u 0xe2969d5a, DefaultValue: false, ResetTypeValue: 16, SaveFileIndex: 0 } # IsGetAnyway.Teacup
    - { Hash: !u 0xea9a9d09, DefaultValue: false, ResetTypeValue: 16, SaveFileIndex: 0 } # IsGet.Teapot
    - { Hash: !u 0xebf7f8c6, DefaultValue: false, ResetTypeValue: 16, SaveFileIndex: 0 } # IsGet.Weapon_Poker
  Enum:
    - Hash: !u 0x292e85da # PictureBookData.HarbourCat.State
      DefaultValue: !u 0x8d96a2c5
      RawValues: [Unopened, TakePhoto]
      Values: [!ul 2375459525, !ul 2585752812]
      ResetTypeValue: 16
      SaveFileIndex: 0
  Int:
    - { Hash: !u 0x30e7818c, DefaultValue: 0, ResetTypeValue: 16, SaveFileIndex: 0 } # MaterialShortCutCounter.Teacup
    - { Hash: !u 0x56b830d7, DefaultValue: 0, ResetTypeValue: 16, SaveFileIndex: 0 } # MaterialShortCutCounter.Teapot
    - { Hash: !u 0x9a6416c1, DefaultValue: 0, ResetTypeValue: 16, SaveFileIndex: 0 } # EnemyBattleData.HarbourCat.HeadShotCount
    - { Hash: !u 0xc44eb5c7, DefaultValue: 0, ResetTypeValue: 16, SaveFileIndex: 0 } # DefeatedEnemyNum.HarbourCat
    - { Hash: !u 0xd36c8864, DefaultValue: 0, ResetTypeValue: 16, SaveFileIndex: 0 } # EnemyBattleData.HarbourCat.GuardJustCount
  Struct:
    - Hash: !u 0xfb4b52f6 # DefeatedEnemyNum
      DefaultValue:
        - { Hash: !u 0xf45c0aab, Value: !u 0xc44eb5c7 } # HarbourCat
      ResetTypeValue: 0
      SaveFileIndex: -1
    - Hash: !u 0x14b65ac0 # EnemyBattleData
      DefaultValue:
        - { Hash: !u 0xf45c0aab, Value: !u 0x474e2914 } # HarbourCat
      ResetTypeValue: 0
      SaveFileIndex: -1
    - Hash: !u 0x474e2914 # EnemyBattleData.HarbourCat
      DefaultValue:
        - { Hash: !u 0x09135e5b, Value: !u 0xd36c8864 } # GuardJustCount
        - { Hash: !u 0x6bdb7c6e, Value: !u 0x9a6416c1 } # HeadShotCount
      ResetTypeValue: 0
      SaveFileIndex: -1
    - Hash: !u 0xade0ef78 # IsGet
      DefaultValue:
        - { Hash: !u 0xbefec71d, Value: !u 0xa459a3b2 } # Armor_Oilskin
        - { Hash: !u 0x98d543df, Value: !u 0x3f779d10 } # Teacup
        - { Hash: !u 0x78144415, Value: !u 0xea9a9d09 } # Teapot
        - { Hash: !u 0x039c0826, Value: !u 0xebf7f8c6 } # Weapon_Poker
      ResetTypeValue: 0
      SaveFileIndex: -1
    - Hash: !u 0x34bf6c2d # IsGetAnyway
      DefaultValue:
        - { Hash: !u 0xbefec71d, Value: !u 0xc0506db0 } # Armor_Oilskin
        - { Hash: !u 0x98d543df, Value: !u 0xe2969d5a } # Teacup
        - { Hash: !u 0x78144415, Value: !u 0x29e81af9 } # Teapot
        - { Hash: !u 0x039c0826, Value: !u 0x316e10fe } # Weapon_Poker
      ResetTypeValue: 0
      SaveFileIndex: -1
    - Hash: !u 0x5a1a0a90 # MaterialShortCutCounter
      DefaultValue:
        - { Hash: !u 0x98d543df, Value: !u 0x30e7818c } # Teacup
        - { Hash: !u 0x78144415, Value: !u 0x56b830d7 } # Teapot
      ResetTypeValue: 0
      SaveFileIndex: -1
    - Hash: !u 0x5f1abd04 # PictureBookData
      DefaultValue:
        - { Hash: !u 0xf45c0aab, Value: !u 0xd4fd732f } # HarbourCat
      ResetTypeValue: 0
      SaveFileIndex: -1
    - Hash: !u 0xd4fd732f # PictureBookData.HarbourCat
      DefaultValue:
        - { Hash: !u 0x237f2f02, Value: !u 0xa1cfa262 } # IsNew
        - { Hash: !u 0x5ea99888, Value: !u 0x292e85da } # State
      ResetTypeValue: 0
      SaveFileIndex: -1
MetaData:
  AllDataSaveOffset: 432
  AllDataSaveSize: 432
  FormatVersion: 1
  SaveDataOffsetPos: [448]
  SaveDataSize: [448]
  SaveDirectory: [diary.sav]
  SaveTypeHash: [!u 0x46cabc8c]
